// Multiplayer over the game's own transport. docs/multiplayer.md describes a session.
using System;

namespace Wits.Core
{
    /// <summary>Joined comes before any message. Refused means that the other end has dropped or rejected this peer.</summary>
    public enum ArrivalKind { Joined, Left, Refused, Message }

    /// <summary>A network event.</summary>
    public struct Arrival
    {
        public ArrivalKind Kind;
        /// <summary>The peer at the other end.</summary>
        public int Peer;
        public ArraySegment<byte> Bytes;
        /// <summary>Why a peer has left or refused, or null.</summary>
        public string Reason;
    }

    /// <summary>Connects this peer to every other. It must authenticate the sender of each message, and never block.</summary>
    public interface ITransport
    {
        /// <summary>This peer's id, from 1, or 0 until it has been admitted. The lowest id is the host's.</summary>
        int Self { get; }
        /// <summary>Sends a message, whose bytes are valid only during the call. A reliable one must arrive once and in order.</summary>
        void Send(int peer, bool reliable, ArraySegment<byte> bytes);
        /// <summary>Called after the messages of each step have been sent.</summary>
        void Flush();
        /// <summary>Returns false if no event is waiting.</summary>
        bool Receive(out Arrival arrival);
        /// <summary>Disconnects a peer for good. That peer must receive Refused, with the reason.</summary>
        void Drop(int peer, string reason);
    }

    public struct RoomOptions
    {
        /// <summary>The name of the scene's player that this peer controls, if any.</summary>
        public string Player;
        /// <summary>Without Player, where to spawn a new player for this peer.</summary>
        public Vec3? SpawnPlayerAt;
        /// <summary>
        /// For the host: the commands that guests may send besides controlling their players. By default they may send any
        /// if the host has a player, and otherwise none.
        /// </summary>
        public string[] GuestsMay;
    }

    /// <summary>This peer's membership of a session.</summary>
    public struct RoomStatus
    {
        /// <summary>Whether the session's state has been received.</summary>
        public bool Ready;
        public int Self, Host;
        /// <summary>This peer's player, or 0.</summary>
        public ulong Player;
        /// <summary>Why this peer was rejected or disconnected, or an empty string.</summary>
        public string Refusal;
        /// <summary>Who joined, left or became host in the last step, one message per line.</summary>
        public string News;
        public ulong BytesSent;
    }

    public sealed unsafe partial class Simulation
    {
        readonly ListBuffer<int, int> peersBuffer = new ListBuffer<int, int>();

        /// <summary>Starts a session. The simulation must be as its scene created it, with the same seed on every peer.</summary>
        public void Host(ITransport transport, RoomOptions options = default(RoomOptions)) => OpenRoom(transport, options, true);
        /// <summary>Starts to join a session, and does not wait: poll Room while stepping.</summary>
        public void Join(ITransport transport, RoomOptions options = default(RoomOptions)) => OpenRoom(transport, options, false);
        /// <summary>Leaves the session, if there is one. The simulation then runs every entity itself.</summary>
        public void Leave() => Native.CheckWithCallbacks(Native.wits_leave(Handle));

        public RoomStatus Room()
        {
            var room = new Native.Room { size = (UIntPtr)sizeof(Native.Room) };
            Native.CheckWithCallbacks(Native.wits_room(Handle, &room));
            return new RoomStatus
            {
                Ready = room.ready != 0, Self = room.self, Host = room.host, Player = room.player,
                Refusal = Utf8.Text(room.refusal), News = Utf8.Text(room.news), BytesSent = room.bytes_sent,
            };
        }

        /// <summary>Returns the ids of the peers in the session, in ascending order.</summary>
        public ArraySegment<int> Peers()
        {
            UIntPtr count;
            do
            {
                fixed (int* first = peersBuffer.Raw) Native.CheckWithCallbacks(Native.wits_peers(Handle, first, peersBuffer.Capacity, &count));
            }
            while (peersBuffer.Grow(count));
            return peersBuffer.Convert(count, peer => peer);
        }

        void OpenRoom(ITransport transport, RoomOptions options, bool hosts)
        {
            using (var pins = new Pins())
            {
                Vec3 spawnAt = options.SpawnPlayerAt.GetValueOrDefault();
                Native.RoomOptions native = TransportBinding.Describe(Bind(new TransportBinding(transport)));
                native.player = pins.Text(options.Player);
                native.spawn_player_at = options.SpawnPlayerAt.HasValue ? &spawnAt : null;
                native.guests_may = pins.Lines(options.GuestsMay);
                Native.CheckWithCallbacks(hosts ? Native.wits_host(Handle, &native) : Native.wits_join(Handle, &native));
            }
        }
    }
}
