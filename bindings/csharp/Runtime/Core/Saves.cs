// Snapshots and recordings.
using System;

namespace Wits.Core
{
    /// <summary>The range of a recording, in steps.</summary>
    public struct RecordingRange
    {
        /// <summary>The steps that Seek can reach, and the one that the simulation is at.</summary>
        public ulong FirstStep, LastStep, Step;
        /// <summary>The earliest step at which Seek found a hash other than the recorded one (a desync), or 0.</summary>
        public ulong FirstDifference;
    }

    public sealed unsafe partial class Simulation
    {
        /// <summary>Returns a snapshot of the whole state.</summary>
        public byte[] Save()
        {
            IntPtr bytes;
            UIntPtr size;
            Native.CheckWithCallbacks(Native.wits_save(Handle, &bytes, &size));
            return Native.Copy(bytes, size);
        }

        /// <summary>
        /// Restores a snapshot of the same level. With <c>adapt</c>, one from an earlier version of the game is migrated to
        /// this level and these definitions. On failure the simulation is unchanged.
        /// </summary>
        public void Restore(byte[] snapshot, bool adapt = false) =>
            Native.CheckWithCallbacks(Native.wits_restore(Handle, snapshot, (UIntPtr)snapshot.Length, adapt ? 1 : 0));

        public byte[] SaveCharacter(ulong entity)
        {
            IntPtr bytes;
            UIntPtr size;
            Native.CheckWithCallbacks(Native.wits_save_character(Handle, entity, &bytes, &size));
            return Native.Copy(bytes, size);
        }

        /// <summary>Returns the entity, which replaces the one with the same id and name, or else has a new id. <c>offset</c> is added to its positions.</summary>
        public ulong RestoreCharacter(byte[] snapshot, Vec3 offset = default(Vec3))
        {
            ulong entity;
            Native.CheckWithCallbacks(Native.wits_restore_character(Handle, snapshot, (UIntPtr)snapshot.Length, offset, &entity));
            return entity;
        }

        /// <summary>Starts a new recording. Unless <c>rewindBytes</c> is 0, it drops its oldest steps to stay within that much memory.</summary>
        public void StartRecording(string name = null, int rewindBytes = 0) =>
            Native.CheckWithCallbacks(Native.wits_record(Handle, Utf8.Argument(name), (UIntPtr)rewindBytes));

        /// <summary>Discards the recording, if there is one.</summary>
        public void StopRecording() => Native.Check(Native.wits_stop_recording(Handle));

        /// <summary>Returns the contents of a recording file.</summary>
        public byte[] SaveRecording()
        {
            IntPtr bytes;
            UIntPtr size;
            Native.Check(Native.wits_save_recording(Handle, &bytes, &size));
            return Native.Copy(bytes, size);
        }

        /// <summary>Returns a simulation at the start of a recording. It needs the nodes and custom types of the recorded one.</summary>
        public static Simulation OpenRecording(byte[] recording, SimulationOptions options) =>
            new Simulation(options, recording ?? throw new ArgumentNullException(nameof(recording)));

        public RecordingRange Recording()
        {
            var range = new Native.Recording { size = (UIntPtr)sizeof(Native.Recording) };
            Native.Check(Native.wits_recording(Handle, &range));
            return new RecordingRange { FirstStep = range.first_step, LastStep = range.last_step, Step = range.step, FirstDifference = range.first_difference };
        }

        /// <summary>Puts the simulation into its state after a recorded step, with that step's Events.</summary>
        public void Seek(ulong step) => FinishStep(Native.wits_seek(Handle, step));
    }
}
