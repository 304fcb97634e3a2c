using UnityEngine;

namespace Wits
{
    /// <summary>Gives an area tag to the colliders of this object and its children, when they become the level.</summary>
    public sealed class WitsArea : MonoBehaviour
    {
        [Tooltip("The tag that a preset's move.costs can price, such as mud or road")]
        public string area = "";
    }
}
