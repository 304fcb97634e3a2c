using System;
using System.Runtime.InteropServices;

namespace Wits.Core
{
    /// <summary>Connects the callbacks of WitsRoomOptions to an ITransport. They are static, as IL2CPP requires.</summary>
    internal sealed unsafe class TransportBinding
    {
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate int Identifier(IntPtr user);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Sender(IntPtr user, int peer, int reliable, IntPtr bytes, UIntPtr size);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Flusher(IntPtr user);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate int Receiver(IntPtr user, Native.Arrival* arrival);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Dropper(IntPtr user, int peer, IntPtr reason);

        static readonly Identifier onSelf = OnSelf;
        static readonly Sender onSend = OnSend;
        static readonly Flusher onFlush = OnFlush;
        static readonly Receiver onReceive = OnReceive;
        static readonly Dropper onDrop = OnDrop;

        readonly ITransport transport;
        readonly NativeBuffer received = new NativeBuffer();
        byte[] sent = new byte[4096];

        internal TransportBinding(ITransport transport) => this.transport = transport ?? throw new ArgumentNullException(nameof(transport));

        internal static Native.RoomOptions Describe(IntPtr self) => new Native.RoomOptions
        {
            size = (UIntPtr)sizeof(Native.RoomOptions),
            user = self,
            self = Marshal.GetFunctionPointerForDelegate(onSelf),
            send = Marshal.GetFunctionPointerForDelegate(onSend),
            flush = Marshal.GetFunctionPointerForDelegate(onFlush),
            receive = Marshal.GetFunctionPointerForDelegate(onReceive),
            drop = Marshal.GetFunctionPointerForDelegate(onDrop),
        };

        static TransportBinding Of(IntPtr user) => (TransportBinding)GCHandle.FromIntPtr(user).Target;

        [MonoPInvokeCallback(typeof(Identifier))]
        static int OnSelf(IntPtr user)
        {
            try { return Of(user).transport.Self; }
            catch (Exception thrown) { Native.Defer(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(Sender))]
        static void OnSend(IntPtr user, int peer, int reliable, IntPtr bytes, UIntPtr size)
        {
            TransportBinding binding = Of(user);
            try
            {
                if (binding.sent.Length < (int)size) binding.sent = new byte[2 * (int)size];
                Marshal.Copy(bytes, binding.sent, 0, (int)size);
                binding.transport.Send(peer, reliable != 0, new ArraySegment<byte>(binding.sent, 0, (int)size));
            }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Flusher))]
        static void OnFlush(IntPtr user)
        {
            try { Of(user).transport.Flush(); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Receiver))]
        static int OnReceive(IntPtr user, Native.Arrival* native)
        {
            try
            {
                if (!Of(user).transport.Receive(out Arrival arrival)) return 0;
                *native = new Native.Arrival
                {
                    kind = arrival.Kind, peer = arrival.Peer, reason = Utf8.Argument(arrival.Reason),
                    bytes = Of(user).received.Fill(arrival.Bytes), byte_count = (UIntPtr)arrival.Bytes.Count,
                };
                return 1;
            }
            catch (Exception thrown) { Native.Defer(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(Dropper))]
        static void OnDrop(IntPtr user, int peer, IntPtr reason)
        {
            try { Of(user).transport.Drop(peer, Utf8.Text(reason)); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }
    }
}
