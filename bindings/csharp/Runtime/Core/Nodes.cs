// Custom node types. One object serves every NPC, so it keeps what belongs to an NPC in NodeTick.State.
using System;
using System.Runtime.InteropServices;

namespace Wits.Core
{
    /// <summary>The base of a game's node types. Derive from ActionNode, ConditionNode, StateNode or BrainNode.</summary>
    public abstract class NodeType
    {
        internal NodeType() { }

        /// <summary>A JSON object of the accepted parameters and their defaults, or null for none.</summary>
        public virtual string Parameters => null;
        /// <summary>
        /// The struct that each NPC has for this node, or null for none. It starts as zeros, and is saved as raw bytes,
        /// so it may hold only numbers and structs of them.
        /// </summary>
        public virtual Type StateType => null;
    }

    public abstract class ActionNode : NodeType
    {
        /// <summary>Called before the action starts. Returns Running to start, or a result to finish without starting.</summary>
        public virtual NodeStatus Peek(NodeTick tick) => NodeStatus.Running;
        /// <summary>Exactly one call of Finish or Abort follows each call of Start.</summary>
        public virtual void Start(NodeTick tick) { }
        public abstract NodeStatus Tick(NodeTick tick);
        public virtual void Finish(NodeTick tick, NodeStatus status) { }
        public virtual void Abort(NodeTick tick) { }
    }

    public abstract class ConditionNode : NodeType
    {
        public abstract bool Test(NodeTick tick);
    }

    /// <summary>A state of a state machine.</summary>
    public abstract class StateNode : NodeType
    {
        public virtual void Enter(NodeTick tick) { }
        /// <summary>Returns the name of the next state, or null to stay.</summary>
        public abstract string Update(NodeTick tick);
        public virtual void Exit(NodeTick tick) { }
    }

    /// <summary>A whole brain, which a preset's <c>brain</c> can name.</summary>
    public abstract class BrainNode : NodeType
    {
        public abstract void Think(NodeTick tick);
    }

    /// <summary>What a node can perceive and do as one NPC. It works only during the callback that it was given to.</summary>
    public sealed unsafe partial class Mind
    {
        internal Mind() => Commands = new Commands(this);

        internal ulong Handle { get; set; }
        /// <summary>Sends commands, which are applied near the end of the current step.</summary>
        public Commands Commands { get; }
    }

    /// <summary>The context of one callback of a node.</summary>
    public sealed unsafe class NodeTick
    {
        Native.Tick current;
        Type stateType;
        IntPtr stateCopy;
        int stateSize;

        internal NodeTick() { }

        public Mind Mind { get; } = new Mind();
        /// <summary>The seconds since the NPC's behaviour was last ticked.</summary>
        public double Dt => current.dt;
        /// <summary>The seed for the NPC's random choices. It is the same on every tick.</summary>
        public ulong Seed => current.seed;
        /// <summary>The node's parameters as a JSON object, including the defaults.</summary>
        public string Parameters => Utf8.Text(current.parameters);

        /// <summary>Returns a parameter that is a boolean, a number, a string or a vector.</summary>
        public Value Parameter(string name)
        {
            Native.Value result;
            Native.Check(Native.wits_mind_param(Mind.Handle, Utf8.Argument(name), &result));
            return new Value(result);
        }

        /// <summary>Returns this NPC's instance of the node's StateType. Changes to it are kept.</summary>
        public ref T State<T>() where T : struct
        {
            if (typeof(T) != stateType) throw new InvalidOperationException($"The node's StateType is not {typeof(T).Name}.");
            StateCopy<T> copy = StateCopy<T>.OfThisThread;
            if (stateCopy == IntPtr.Zero)
            {
                stateCopy = copy.Address;
                Buffer.MemoryCopy((void*)current.state, (void*)stateCopy, stateSize, stateSize);
            }
            return ref copy.Item[0];
        }

        internal void Begin(Native.Tick* tick, Type type, int size)
        {
            current = *tick;
            Mind.Handle = tick->mind;
            stateType = type;
            stateSize = size;
        }

        internal void End()
        {
            if (stateCopy != IntPtr.Zero) Buffer.MemoryCopy((void*)stateCopy, (void*)current.state, stateSize, stateSize);
            stateCopy = IntPtr.Zero;
            stateType = null;
            current = default(Native.Tick);
        }

        /// <summary>C# 7.0 has no pointer to a type parameter, so a state is copied through a pinned array.</summary>
        sealed class StateCopy<T>
        {
            [ThreadStatic] static StateCopy<T> own;

            internal readonly T[] Item = new T[1];
            GCHandle pin;

            StateCopy() => pin = GCHandle.Alloc(Item, GCHandleType.Pinned);
            ~StateCopy()
            {
                if (pin.IsAllocated) pin.Free();
            }

            internal static StateCopy<T> OfThisThread => own ?? (own = new StateCopy<T>());
            internal IntPtr Address => pin.AddrOfPinnedObject();
        }
    }
}
