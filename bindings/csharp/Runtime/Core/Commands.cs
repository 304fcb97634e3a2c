using System;

namespace Wits.Core
{
    /// <summary>Sends each built-in command without JSON. An argument that is left out takes the command's default.</summary>
    public sealed unsafe partial class Commands
    {
        readonly Simulation simulation;
        readonly Mind mind;

        internal Commands(Simulation simulation) => this.simulation = simulation;
        internal Commands(Mind mind) => this.mind = mind;

        Ticket Send(int type, void* command, int size)
        {
            var ticket = new Native.Ticket { size = (UIntPtr)sizeof(Native.Ticket) };
            Native.Check(mind != null
                ? Native.wits_mind_send_commands(mind.Handle, type, command, (UIntPtr)1, (UIntPtr)size)
                : Native.wits_send_commands(simulation.Handle, type, command, (UIntPtr)1, (UIntPtr)size, &ticket));
            return new Ticket { Number = ticket.number, Entity = ticket.entity };
        }
    }
}
