// As little of Unity as the binding needs, so that the sample runs under plain Mono. Leave it out of a Unity project.
using System;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Color32 { public byte r, g, b, a; }

    public struct LayerMask
    {
        public int value;

        public static implicit operator int(LayerMask mask) => mask.value;
    }

    public sealed class Transform { public Vector3 position, eulerAngles; }
    public sealed class TextAsset { public string text; }
    public class MonoBehaviour { public readonly Transform transform = new Transform(); }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Mathf { public const float Deg2Rad = (float)Math.PI / 180, Rad2Deg = 1 / Deg2Rad; }
    public static class Time { public const float fixedDeltaTime = 0.02f; }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogWarning(object message) => Log(message);
        public static void LogException(Exception thrown) => Log(thrown);
    }

    /// <summary>One wall, along z = 8, where x is more than 6.</summary>
    public static class Physics
    {
        public static bool Linecast(Vector3 from, Vector3 to, int layers) =>
            from.z < 8 != to.z < 8 && from.x + (to.x - from.x) * (8 - from.z) / (to.z - from.z) > 6;
    }

    public static class Gizmos
    {
        public static Color32 color;
        public static int lines;

        public static void DrawLine(Vector3 from, Vector3 to) => ++lines;
    }
}
