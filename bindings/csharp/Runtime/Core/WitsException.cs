using System;

namespace Wits
{
    /// <summary>Thrown when a call into the library fails. The message gives the reason.</summary>
    public sealed class WitsException : Exception
    {
        internal WitsException(string message) : base(message) { }
    }
}
