#nullable enable

using System;

namespace Hitscope
{
    /// <summary>Named boxes, and the clips that place them, as the editor saves them. Any manager may use it.</summary>
    public sealed class Character : IDisposable
    {
        /// <summary>Reads and validates the text of a character's .ron file.</summary>
        public unsafe Character(string text)
        {
            var temporaries = default(Temporaries);
            try
            {
                Native.hs_character_load(temporaries.Text(text, out var length), length, out var id).Check();
                Handle = new CharacterHandle(id);
            }
            finally
            {
                temporaries.Dispose();
            }
            Native.hs_character_sheet(Handle, out var sheet).Check();
            Sheet = sheet == null ? null : Native.Text(sheet);
        }

        /// <summary>The path of its sprite sheet, from its own file.</summary>
        public string? Sheet { get; }

        internal CharacterHandle Handle { get; }

        /// <summary>Its actors play on.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
