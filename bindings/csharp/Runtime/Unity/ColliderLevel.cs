using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wits.Core;

namespace Wits
{
    /// <summary>Makes a level from colliders. A sphere or a capsule counts as its bounding box.</summary>
    public sealed class ColliderLevel
    {
        /// <summary>The faces of a box, wound as Unity winds a mesh. A corner's bits say which end of X, Y and Z it is at.</summary>
        static readonly int[] boxIndices =
        {
            2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
        };

        struct Piece
        {
            public Vec3[] Corners;
            public string Area;
            public string Order;
        }

        readonly List<Piece> pieces = new List<Piece>();

        ColliderLevel() { }

        /// <summary>Skips triggers, disabled colliders, and those of rigidbodies and of characters.</summary>
        public static TriangleLevel From(IEnumerable<Collider> colliders)
        {
            var level = new ColliderLevel();
            foreach (Collider each in colliders)
            {
                if (each.enabled && !each.isTrigger && each.attachedRigidbody == null && each.GetComponentInParent<WitsCharacter>() == null)
                    level.Add(each);
            }
            // A snapshot fits only the same triangles in the same order, and Unity does not promise an order of objects.
            Piece[] sorted = level.pieces.OrderBy(piece => piece.Order, StringComparer.Ordinal).ToArray();
            Vec3[] vertices = sorted.SelectMany(piece => piece.Corners).ToArray();
            return new TriangleLevel
            {
                Vertices = vertices,
                Indices = Enumerable.Range(0, vertices.Length).ToArray(),
                Areas = sorted.SelectMany(piece => Enumerable.Repeat(piece.Area, piece.Corners.Length / 3)).ToArray(),
            };
        }

        void Add(Collider collider)
        {
            Transform frame = collider.transform;
            bool isMirrored = frame.localToWorldMatrix.determinant < 0;
            if (collider is BoxCollider box)
            {
                Add(collider, BoxCorners(box.center, box.size).Select(frame.TransformPoint), boxIndices, isMirrored);
            }
            else if (collider is MeshCollider shaped)
            {
                Mesh mesh = shaped.sharedMesh;
                if (mesh == null) return;
                if (!mesh.isReadable) throw new InvalidOperationException($"The mesh of {collider.name} needs Read/Write enabled to be part of a Wits level.");
                Add(collider, mesh.vertices.Select(frame.TransformPoint), mesh.triangles, isMirrored);
            }
            else if (collider is TerrainCollider terrain)
            {
                AddTerrain(terrain);
            }
            else
            {
                Add(collider, BoxCorners(collider.bounds.center, collider.bounds.size), boxIndices, false);
            }
        }

        void AddTerrain(TerrainCollider terrain)
        {
            int side = terrain.terrainData.heightmapResolution;
            float[,] heights = terrain.terrainData.GetHeights(0, 0, side, side);
            Vector3 size = terrain.terrainData.size;
            IEnumerable<int> all = Enumerable.Range(0, side * side);
            IEnumerable<Vector3> vertices = all.Select(at =>
                terrain.transform.position + new Vector3(size.x * (at % side) / (side - 1), size.y * heights[at / side, at % side], size.z * (at / side) / (side - 1)));
            IEnumerable<int> indices = all.Where(at => at % side < side - 1 && at / side < side - 1)
                .SelectMany(at => new[] { at, at + side, at + side + 1, at, at + side + 1, at + 1 });
            Add(terrain, vertices, indices.ToArray(), false);
        }

        void Add(Collider collider, IEnumerable<Vector3> vertices, int[] indices, bool isMirrored)
        {
            Vec3[] converted = vertices.Select(Coordinates.ToWits).ToArray();
            Vec3[] corners = Array.ConvertAll(indices, index => converted[index]);
            // Converting mirrors a triangle, which turns it over unless its transform has done so already.
            if (!isMirrored) Array.Reverse(corners);
            WitsArea tagged = collider.GetComponentInParent<WitsArea>();
            string area = tagged != null ? tagged.area : "";
            pieces.Add(new Piece { Corners = corners, Area = area, Order = $"{string.Concat(converted.Take(8))} {corners.Length} {area}" });
        }

        static IEnumerable<Vector3> BoxCorners(Vector3 centre, Vector3 size) => Enumerable.Range(0, 8).Select(bits =>
            centre + new Vector3(size.x * ((bits & 1) - 0.5f), size.y * ((bits >> 1 & 1) - 0.5f), size.z * ((bits >> 2) - 0.5f)));
    }
}
