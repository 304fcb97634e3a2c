// The parts of Unity that the binding uses, with the signatures and behaviour that Unity's scripting reference gives.
// It also declares the names that clash with a careless binding's. Transforms have no parents, and turn only about Y.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public sealed class Event { public EventType type { get; set; } }
    public enum EventType { MouseDown, Repaint }
    public struct Ray { }
    public struct Pose { }
    public sealed class Light : Behaviour { }
    public static class Random { }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    public struct Color { public static implicit operator Color(Color32 color) => default(Color); }
    public struct Bounds { public Vector3 center { get; set; } public Vector3 size { get; set; } }
    public struct Matrix4x4 { public float determinant { get; internal set; } }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public class Object { public string name { get; set; } }

    public sealed class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
        public byte[] bytes => System.Text.Encoding.UTF8.GetBytes(text);
    }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> all = new List<GameObject>();
        internal readonly List<Component> components = new List<Component>();

        /// <summary>An object starts inactive here, as a prefab does before it is instantiated.</summary>
        public GameObject()
        {
            transform = AddComponent<Transform>();
            all.Add(this);
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy { get; private set; }
        public SceneManagement.Scene scene => default(SceneManagement.Scene);

        public T AddComponent<T>() where T : Component, new()
        {
            components.Add(new T { gameObject = this });
            return (T)components.Last();
        }

        public T[] GetComponentsInChildren<T>() => components.OfType<T>().ToArray();

        public void SetActive(bool value)
        {
            activeInHierarchy = value;
            if (value) SendMessage("Awake");
            SendMessage(value ? "OnEnable" : "OnDisable");
        }

        public void SendMessage(string methodName)
        {
            foreach (Component each in components)
                each.GetType().GetMethod(methodName, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(each, null);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T[] GetComponents<T>() => gameObject.components.OfType<T>().ToArray();
        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public T GetComponentInParent<T>() => GetComponent<T>();
    }

    public class Behaviour : Component { public bool enabled { get; set; } = true; }
    public class MonoBehaviour : Behaviour { }
    public sealed class Rigidbody : Component { }

    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { determinant = localScale.x * localScale.y * localScale.z };

        public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new Vector3(x, y, z));

        public Vector3 TransformPoint(Vector3 position)
        {
            float sin = (float)Math.Sin(eulerAngles.y * Mathf.Deg2Rad), cos = (float)Math.Cos(eulerAngles.y * Mathf.Deg2Rad);
            float x = position.x * localScale.x, z = position.z * localScale.z;
            return this.position + new Vector3(cos * x + sin * z, position.y * localScale.y, cos * z - sin * x);
        }
    }

    public sealed class Mesh : Object
    {
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
        public bool isReadable { get; internal set; } = true;
    }

    public sealed class TerrainData : Object
    {
        public int heightmapResolution { get; set; }
        public Vector3 size { get; set; }
        internal float[,] heights;

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => heights;
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
        public Rigidbody attachedRigidbody => GetComponent<Rigidbody>();
        public Bounds bounds => new Bounds { center = transform.position, size = transform.localScale };
    }

    public sealed class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = new Vector3(1, 1, 1);
    }

    public sealed class SphereCollider : Collider { }
    public sealed class MeshCollider : Collider { public Mesh sharedMesh { get; set; } }
    public sealed class TerrainCollider : Collider { public TerrainData terrainData { get; set; } }

    public sealed class CharacterController : Collider
    {
        public bool SimpleMove(Vector3 speed)
        {
            transform.position += new Vector3(speed.x, 0, speed.z) * Time.fixedDeltaTime;
            return true;
        }
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public static class Physics
    {
        public static bool queriesHitTriggers { get; set; } = true;

        /// <summary>It samples the line against each collider's bounds.</summary>
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask = -5, QueryTriggerInteraction queryTriggerInteraction = QueryTriggerInteraction.UseGlobal)
        {
            bool hitsTriggers = queryTriggerInteraction == QueryTriggerInteraction.UseGlobal ? queriesHitTriggers : queryTriggerInteraction == QueryTriggerInteraction.Collide;
            return GameObject.all.Where(each => (layerMask & 1 << each.layer) != 0).SelectMany(each => each.components.OfType<Collider>())
                .Any(each => (hitsTriggers || !each.isTrigger) && Enumerable.Range(0, 101).Any(at => Contains(each.bounds, start * (1 - at / 100f) + end * (at / 100f))));
        }

        static bool Contains(Bounds box, Vector3 point) =>
            Math.Abs(point.x - box.center.x) < box.size.x / 2 && Math.Abs(point.y - box.center.y) < box.size.y / 2 && Math.Abs(point.z - box.center.z) < box.size.z / 2;
    }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Mathf { public const float Deg2Rad = (float)Math.PI / 180, Rad2Deg = 1 / Deg2Rad; }
    public static class Time { public static float fixedDeltaTime { get; set; } = 0.02f; }
    public static class Application { public static string streamingAssetsPath { get; internal set; } = "StreamingAssets"; }

    public static class Debug
    {
        internal static readonly List<string> console = new List<string>();

        public static void LogWarning(object message) => console.Add(message.ToString());
        public static void LogException(Exception exception) => console.Add(exception.Message);
    }

    public static class Gizmos
    {
        internal static int lines;

        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => ++lines;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public GameObject[] GetRootGameObjects() => GameObject.all.ToArray(); }
}

namespace UnityEditor
{
    public static class Handles
    {
        internal static readonly List<string> labels = new List<string>();

        public static void Label(UnityEngine.Vector3 position, string text) => labels.Add(text);
    }
}
