using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Wits.Core
{
    /// <summary>Connects the callbacks of a WitsKind to a NodeType. They are static, as IL2CPP requires.</summary>
    internal sealed unsafe class NodeBinding
    {
        enum Role { Action, Condition, State, Brain }
        enum Hook { Peek, Start, Tick, Finish, Abort, Update }

        [UnmanagedFunctionPointer(Native.Cdecl)] delegate int Ticker(Native.Tick* tick);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Notifier(Native.Tick* tick);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Finisher(Native.Tick* tick, NodeStatus status);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate IntPtr Updater(Native.Tick* tick);

        static readonly Ticker onPeek = OnPeek, onTick = OnTick;
        static readonly Notifier onStart = OnStart, onAbort = OnAbort;
        static readonly Finisher onFinish = OnFinish;
        static readonly Updater onUpdate = OnUpdate;

        readonly NodeType node;
        readonly Type stateType;
        readonly int stateSize;
        readonly NodeTick context = new NodeTick();
        IntPtr nextState;

        internal NodeBinding(NodeType node)
        {
            this.node = node;
            stateType = node.StateType;
            if (stateType == null) return;
            if (!IsPlain(stateType))
                throw new ArgumentException($"{stateType.Name} is saved as raw bytes, so it must be a struct of numbers. Use an int for a bool.");
            stateSize = Marshal.SizeOf(stateType);
        }

        /// <summary>A bool or a char has another size in native memory.</summary>
        static bool IsPlain(Type type) =>
            type.IsValueType && type != typeof(bool) && type != typeof(char) &&
            (type.IsPrimitive || type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).All(each => IsPlain(each.FieldType)));

        internal Native.Kind Describe(string name, IntPtr self, Pins pins) => new Native.Kind
        {
            name = pins.Text(name),
            parameters = pins.Text(node.Parameters),
            state_size = (UIntPtr)stateSize,
            user = self,
            role = (int)(node is ActionNode ? Role.Action : node is ConditionNode ? Role.Condition : node is StateNode ? Role.State : Role.Brain),
            peek = Marshal.GetFunctionPointerForDelegate(onPeek),
            start = Marshal.GetFunctionPointerForDelegate(onStart),
            tick = Marshal.GetFunctionPointerForDelegate(onTick),
            finish = Marshal.GetFunctionPointerForDelegate(onFinish),
            abort = Marshal.GetFunctionPointerForDelegate(onAbort),
            update = Marshal.GetFunctionPointerForDelegate(onUpdate),
        };

        NodeStatus Dispatch(Hook hook, NodeStatus outcome)
        {
            var action = node as ActionNode;
            var state = node as StateNode;
            switch (hook)
            {
                case Hook.Peek: return action?.Peek(context) ?? NodeStatus.Running;
                case Hook.Start: action?.Start(context); state?.Enter(context); break;
                case Hook.Finish: action?.Finish(context, outcome); break;
                case Hook.Abort: action?.Abort(context); state?.Exit(context); break;
                case Hook.Update: nextState = Utf8.Argument(state.Update(context)); break;
                default:
                    if (node is ConditionNode condition) return condition.Test(context) ? NodeStatus.Success : NodeStatus.Failure;
                    if (action != null) return action.Tick(context);
                    ((BrainNode)node).Think(context);
                    break;
            }
            return NodeStatus.Running;
        }

        static NodeBinding Of(Native.Tick* tick) => (NodeBinding)GCHandle.FromIntPtr(tick->user).Target;

        static int Run(Native.Tick* tick, Hook hook, NodeStatus outcome = NodeStatus.Running)
        {
            NodeBinding binding = Of(tick);
            binding.context.Begin(tick, binding.stateType, binding.stateSize);
            binding.nextState = IntPtr.Zero;
            try
            {
                return (int)binding.Dispatch(hook, outcome);
            }
            catch (Exception thrown)
            {
                Native.Defer(thrown);
                return (int)NodeStatus.Failure;
            }
            finally
            {
                binding.context.End();
            }
        }

        [MonoPInvokeCallback(typeof(Ticker))] static int OnPeek(Native.Tick* tick) => Run(tick, Hook.Peek);
        [MonoPInvokeCallback(typeof(Ticker))] static int OnTick(Native.Tick* tick) => Run(tick, Hook.Tick);
        [MonoPInvokeCallback(typeof(Notifier))] static void OnStart(Native.Tick* tick) => Run(tick, Hook.Start);
        [MonoPInvokeCallback(typeof(Notifier))] static void OnAbort(Native.Tick* tick) => Run(tick, Hook.Abort);
        [MonoPInvokeCallback(typeof(Finisher))] static void OnFinish(Native.Tick* tick, NodeStatus status) => Run(tick, Hook.Finish, status);

        [MonoPInvokeCallback(typeof(Updater))]
        static IntPtr OnUpdate(Native.Tick* tick)
        {
            Run(tick, Hook.Update);
            return Of(tick).nextState;
        }
    }
}
