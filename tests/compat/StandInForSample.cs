// The released sample plays Unity's part with a stand-in that has only what the binding of 0.1.0 used. This one behaves
// as that does, and declares what today's components also use.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    public struct LayerMask
    {
        public int value;

        public static implicit operator int(LayerMask mask) => mask.value;
    }

    public sealed class GameObject
    {
        public int layer;
        public bool activeInHierarchy;
        public GameObject scene;

        public GameObject[] GetRootGameObjects() => new GameObject[0];
        public T[] GetComponentsInChildren<T>() => new T[0];
    }

    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();
        public GameObject gameObject;
        public bool enabled;

        public T GetComponent<T>() => default(T);
        public T[] GetComponents<T>() => new T[0];
    }

    public enum QueryTriggerInteraction { Ignore }
    public class Collider : MonoBehaviour { }
    public sealed class CharacterController : Collider { public void SimpleMove(Vector3 speed) { } }
    public sealed class Transform { public Vector3 position, eulerAngles; }
    public sealed class TextAsset { public string text; public byte[] bytes; }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Mathf { public const float Deg2Rad = (float)Math.PI / 180, Rad2Deg = 1 / Deg2Rad; }
    public static class Time { public const float fixedDeltaTime = 0.02f; }
    public static class Application { public const string streamingAssetsPath = ""; }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogWarning(object message) => Log(message);
        public static void LogException(Exception thrown) => Log(thrown);
    }

    /// <summary>One wall, along z = 8, where x is more than 6.</summary>
    public static class Physics
    {
        public static bool Linecast(Vector3 from, Vector3 to, int layers, QueryTriggerInteraction triggers) =>
            from.z < 8 != to.z < 8 && from.x + (to.x - from.x) * (8 - from.z) / (to.z - from.z) > 6;
    }

    public static class Gizmos
    {
        public static Color32 color;
        public static int lines;

        public static void DrawLine(Vector3 from, Vector3 to) => ++lines;
    }
}

namespace Wits
{
    /// <summary>The sample has no colliders, so this takes the place of the class that reads them.</summary>
    static class ColliderLevel
    {
        public static Core.TriangleLevel From(IEnumerable<UnityEngine.Collider> colliders) => throw new NotSupportedException();
    }
}
