using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wits.Core
{
    /// <summary>Connects the callbacks of WitsOptions to those of SimulationOptions. They are static, as IL2CPP requires.</summary>
    internal sealed unsafe class HostBinding
    {
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Batch(IntPtr user, byte* items, UIntPtr count, UIntPtr stride);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Job(IntPtr context, UIntPtr index);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void JobRunner(IntPtr user, UIntPtr count, IntPtr job, IntPtr context);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate void Logger(IntPtr user, LogSeverity level, IntPtr text);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate IntPtr FileReader(IntPtr user, IntPtr path, UIntPtr* size);
        [UnmanagedFunctionPointer(Native.Cdecl)] delegate IntPtr FileLister(IntPtr user, IntPtr folder);

        static readonly Batch onRays = OnRays, onLight = OnLight, onRoutes = OnRoutes, onDamage = OnDamage;
        static readonly JobRunner onJobs = OnJobs;
        static readonly Logger onLog = OnLog;
        static readonly FileReader onReadFile = OnReadFile;
        static readonly FileLister onListFiles = OnListFiles;

        readonly SimulationOptions options;
        readonly List<Vec3> corners = new List<Vec3>();
        readonly NativeBuffer file = new NativeBuffer();
        readonly Action<int> runJob;
        RayQuery[] rays = new RayQuery[16];
        Job job;
        IntPtr jobPointer, jobContext;

        internal HostBinding(SimulationOptions options)
        {
            this.options = options.Copy();
            runJob = index => job(jobContext, (UIntPtr)index);
        }

        internal void Describe(IntPtr self, ref Native.Options native)
        {
            native.user = self;
            if (options.Rays != null) native.rays = Marshal.GetFunctionPointerForDelegate(onRays);
            if (options.Light != null) native.light = Marshal.GetFunctionPointerForDelegate(onLight);
            if (options.Routes != null) native.routes = Marshal.GetFunctionPointerForDelegate(onRoutes);
            if (options.Damage != null) native.damage = Marshal.GetFunctionPointerForDelegate(onDamage);
            if (options.Jobs != null) native.jobs = Marshal.GetFunctionPointerForDelegate(onJobs);
            if (options.Log != null) native.log = Marshal.GetFunctionPointerForDelegate(onLog);
            if (options.ReadFile != null) native.read_file = Marshal.GetFunctionPointerForDelegate(onReadFile);
            if (options.ListFiles != null) native.list_files = Marshal.GetFunctionPointerForDelegate(onListFiles);
        }

        static HostBinding Of(IntPtr user) => (HostBinding)GCHandle.FromIntPtr(user).Target;

        void CastRays(byte* items, int count, int stride)
        {
            if (rays.Length < count) rays = new RayQuery[2 * count];
            for (int index = 0; index < count; ++index)
            {
                var ray = (Native.Ray*)(items + index * stride);
                rays[index] = new RayQuery { From = ray->from, To = ray->to, Channel = ray->passage };
            }
            options.Rays(rays, count);
            for (int index = 0; index < count; ++index) ((Native.Ray*)(items + index * stride))->blocked = rays[index].Blocked ? 1 : 0;
        }

        void FindRoute(Native.Route* route)
        {
            corners.Clear();
            bool isWhole = options.Routes(route->entity, route->from, route->to, route->radius, corners);
            route->count = (uint)Math.Min(corners.Count, Native.Route.MostCorners);
            route->partial = isWhole && route->count == corners.Count ? 0 : 1;
            for (int index = 0; index < route->count; ++index) ((Vec3*)route->corners)[index] = corners[index];
        }

        void ProbeLight(Native.LightProbe* probe) => probe->level = options.Light(probe->point);
        void FilterDamage(Native.Blow* blow) => blow->amount = options.Damage(blow->target, blow->by, Utf8.Text(blow->damage_type), blow->amount);

        [MonoPInvokeCallback(typeof(Batch))]
        static void OnRays(IntPtr user, byte* items, UIntPtr count, UIntPtr stride)
        {
            try { Of(user).CastRays(items, (int)count, (int)stride); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Batch))]
        static void OnLight(IntPtr user, byte* items, UIntPtr count, UIntPtr stride)
        {
            try { for (int index = 0; index < (int)count; ++index) Of(user).ProbeLight((Native.LightProbe*)(items + index * (int)stride)); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Batch))]
        static void OnRoutes(IntPtr user, byte* items, UIntPtr count, UIntPtr stride)
        {
            try { for (int index = 0; index < (int)count; ++index) Of(user).FindRoute((Native.Route*)(items + index * (int)stride)); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Batch))]
        static void OnDamage(IntPtr user, byte* items, UIntPtr count, UIntPtr stride)
        {
            try { for (int index = 0; index < (int)count; ++index) Of(user).FilterDamage((Native.Blow*)(items + index * (int)stride)); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(JobRunner))]
        static void OnJobs(IntPtr user, UIntPtr count, IntPtr job, IntPtr context)
        {
            HostBinding host = Of(user);
            if (host.jobPointer != job) host.job = Marshal.GetDelegateForFunctionPointer<Job>(host.jobPointer = job);
            host.jobContext = context;
            try { host.options.Jobs((int)count, host.runJob); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Logger))]
        static void OnLog(IntPtr user, LogSeverity level, IntPtr text)
        {
            try { Of(user).options.Log(level, Utf8.Text(text)); }
            catch (Exception thrown) { Native.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(FileReader))]
        static IntPtr OnReadFile(IntPtr user, IntPtr path, UIntPtr* size)
        {
            try
            {
                byte[] bytes = Of(user).options.ReadFile(Utf8.Text(path));
                if (bytes == null) return IntPtr.Zero;
                *size = (UIntPtr)bytes.Length;
                return Of(user).file.Fill(new ArraySegment<byte>(bytes));
            }
            catch (Exception thrown) { Native.Defer(thrown); }
            return IntPtr.Zero;
        }

        [MonoPInvokeCallback(typeof(FileLister))]
        static IntPtr OnListFiles(IntPtr user, IntPtr folder)
        {
            try { return Utf8.Argument(string.Join("\n", Of(user).options.ListFiles(Utf8.Text(folder)))); }
            catch (Exception thrown) { Native.Defer(thrown); }
            return IntPtr.Zero;
        }
    }
}
