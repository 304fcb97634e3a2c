using UnityEngine;
using Wits.Core;

namespace Wits
{
    /// <summary>Converts between Unity's left-handed space and that of Wits. It negates X, as Unity's glTF import does.</summary>
    public static class Coordinates
    {
        public static Vec3 ToWits(this Vector3 v) => new Vec3(-v.x, v.y, v.z);
        public static Vector3 ToUnity(this Vec3 v) => new Vector3(-v.X, v.Y, v.Z);
        /// <summary>Converts a rotation about Y in degrees to a yaw in radians.</summary>
        public static float AngleToYaw(float degrees) => -degrees * Mathf.Deg2Rad;
        public static float YawToAngle(float yaw) => -yaw * Mathf.Rad2Deg;
    }
}
