#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Hitscope
{
    /// <summary>Native copies of the texts and lists that one call's struct points at. They are no garbage.</summary>
    internal unsafe ref struct Temporaries
    {
        // Each block begins with the address of the one before it.
        private const int Header = 8;
        private IntPtr last;

        /// <summary>It would end at a zero without a word.</summary>
        public static string CheckName(string name) =>
            (name ?? throw new ArgumentNullException(nameof(name))).Contains('\0', StringComparison.Ordinal)
                ? throw new HitscopeException(ErrorCode.BadText, "a name cannot hold a zero character")
                : name;

        public T* Allocate<T>(int count) where T : unmanaged
        {
            var block = Marshal.AllocHGlobal(checked(Header + count * sizeof(T)));
            *(IntPtr*)block = last;
            last = block;
            return (T*)(block + Header);
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            var copy = items.IsEmpty ? null : Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        public byte* Text(string text, out int length)
        {
            length = Encoding.UTF8.GetByteCount(text);
            var copy = Allocate<byte>(length + 1);
            copy[Encoding.UTF8.GetBytes(text, new Span<byte>(copy, length))] = 0;
            return copy;
        }

        public byte* Name(string? name) => name is null ? null : Text(CheckName(name), out _);

        public void Dispose()
        {
            while (last != IntPtr.Zero)
            {
                var block = last;
                last = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }
    }

    /// <summary>The names that have been read lately, so that reading one again is no garbage.</summary>
    internal sealed unsafe class Names
    {
        private const int MaxCount = 16384;
        private const int MaxBytes = 256;
        private readonly Dictionary<int, string> byHash = new();

        public string? Read(byte* text)
        {
            if (text == null)
            {
                return null;
            }
            var length = 0;
            var hash = 0;
            for (; text[length] != 0 && length <= MaxBytes; length++)
            {
                hash = unchecked(hash * 16777619) ^ text[length];
            }
            if (length > MaxBytes)
            {
                return Native.Text(text);
            }
            Span<char> room = stackalloc char[MaxBytes];
            ReadOnlySpan<char> letters = room[..Encoding.UTF8.GetChars(new ReadOnlySpan<byte>(text, length), room)];
            lock (byHash)
            {
                if (byHash.TryGetValue(hash, out var known) && letters.SequenceEqual(known))
                {
                    return known;
                }
                if (byHash.Count == MaxCount)
                {
                    byHash.Clear();
                }
                return byHash[hash] = letters.ToString();
            }
        }
    }
}
