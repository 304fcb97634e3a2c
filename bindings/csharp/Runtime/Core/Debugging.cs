// The viewer, attached to a simulation.
using System;

namespace Wits.Core
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>Starts serving the viewer on the loopback interface, and returns the URL to open. Port 0 is any free one.</summary>
        public string StartDebugger(int port = 0)
        {
            IntPtr address;
            Native.CheckWithCallbacks(Native.wits_start_debugger(Handle, port, &address));
            return Utf8.Text(address);
        }

        /// <summary>Answers the viewer, and returns whether its user wants the game to skip its next step.</summary>
        public bool DebuggerWantsPause()
        {
            int wantsPause;
            Native.CheckWithCallbacks(Native.wits_debugger_wants_pause(Handle, &wantsPause));
            return wantsPause != 0;
        }

        /// <summary>Stops the debugger, if there is one.</summary>
        public void StopDebugger() => Native.Check(Native.wits_stop_debugger(Handle));
    }
}
