using System;
using System.Collections.Generic;
using System.Text;

namespace Wits.Core
{
    /// <summary>Converts strings to and from null-terminated UTF-8. A string that it has seen before costs no allocation.</summary>
    internal static unsafe class Utf8
    {
        const int ArgumentsAtOnce = 8, LongestCached = 256, MostCached = 1 << 16;

        [ThreadStatic] static NativeBuffer[] arguments;
        [ThreadStatic] static int nextArgument;
        [ThreadStatic] static Dictionary<int, string> cache;

        internal static string Checked(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A string for Wits cannot contain a null character.", nameof(text));
            return text;
        }

        /// <summary>Encodes a string, which may be null. The result lasts until this thread has encoded eight more.</summary>
        internal static IntPtr Argument(string text)
        {
            if (text == null) return IntPtr.Zero;
            arguments = arguments ?? Array.ConvertAll(new NativeBuffer[ArgumentsAtOnce], _ => new NativeBuffer());
            int size = Encoding.UTF8.GetByteCount(Checked(text));
            nextArgument = (nextArgument + 1) % ArgumentsAtOnce;
            var bytes = (byte*)arguments[nextArgument].Reserve(size + 1);
            fixed (char* letters = text) bytes[Encoding.UTF8.GetBytes(letters, text.Length, bytes, size)] = 0;
            return (IntPtr)bytes;
        }

        /// <summary>Decodes a string. A null pointer gives an empty one.</summary>
        internal static string Text(IntPtr utf8)
        {
            var bytes = (byte*)utf8;
            if (bytes == null || *bytes == 0) return "";
            int size = 0, hash = 0;
            for (; bytes[size] != 0; ++size) hash = unchecked(hash * 16777619 ^ bytes[size]);
            if (size > LongestCached) return Encoding.UTF8.GetString(bytes, size);

            char* letters = stackalloc char[LongestCached];
            int length = Encoding.UTF8.GetChars(bytes, size, letters, LongestCached);
            cache = cache ?? new Dictionary<int, string>();
            for (string known; cache.TryGetValue(hash, out known); hash = unchecked(hash + 1))
            {
                if (IsSame(known, letters, length)) return known;
            }
            if (cache.Count == MostCached) cache.Clear();
            return cache[hash] = new string(letters, 0, length);
        }

        static bool IsSame(string text, char* letters, int length)
        {
            if (text.Length != length) return false;
            int index = 0;
            while (index < length && text[index] == letters[index]) ++index;
            return index == length;
        }
    }
}
