#nullable enable

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Hitscope
{
    /// <summary>An id that is freed once nothing uses it. It is passed as a pointer-sized number, of which the library reads 32 bits.</summary>
    internal abstract class IdHandle : SafeHandle
    {
        protected IdHandle(uint id) : base(IntPtr.Zero, ownsHandle: true) => SetHandle((IntPtr)unchecked((int)id));

        public override bool IsInvalid => handle == IntPtr.Zero;

        public uint Id => unchecked((uint)handle.ToInt32());
    }

    internal sealed class ManagerHandle : IdHandle
    {
        public ManagerHandle(uint id) : base(id) { }

        protected override bool ReleaseHandle() => Native.hs_manager_free(Id) == 0;
    }

    internal sealed class CharacterHandle : IdHandle
    {
        public CharacterHandle(uint id) : base(id) { }

        protected override bool ReleaseHandle() => Native.hs_character_free(Id) == 0;
    }

    /// <summary>The declarations of hitscope.h, which says what each means.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Globalization", "CA2101", Justification = "Strings are passed as UTF-8.")]
    internal static unsafe class Native
    {
        public const uint Disabled = 1, Swept = 2, Swing = 4, HasClash = 8, HasOrigin = 16, FacesLeft = 2;

        private const string Library = "hitscope_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate byte Filter(IntPtr context, ulong from, ulong to, ulong fromTag, ulong toTag);

        public enum ValueKind { None, Bool, Int, Float, Text }

        public enum ActorProperty { Angle, Scale, Speed, FacesLeft, Enabled }

        public static void Check(this ErrorCode status)
        {
            if (status != 0)
            {
                throw new HitscopeException(status, Text(hs_error_message()));
            }
        }

        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        public static uint Count(int count, string name) =>
            count >= 0 ? (uint)count : throw new ArgumentOutOfRangeException(name, count, "It cannot be negative.");

        public static int Signed(uint count) => (int)Math.Min(count, int.MaxValue);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* hs_error_message();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_manager_new(out uint manager);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_manager_free(uint manager);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_manager_copy(ManagerHandle from, ManagerHandle to);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_state_hash(ManagerHandle manager, out ulong hash);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_layer(ManagerHandle manager, [MarshalAs(Utf8)] string name, out Layers layer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_layer_name(ManagerHandle manager, int bit, out byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_set_touching_hits(ManagerHandle manager, [MarshalAs(UnmanagedType.U1)] bool hits);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_record(ManagerHandle manager, uint ticks, uint maxBytes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_recording(ManagerHandle manager, out byte* text);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_create(ManagerHandle manager, in BoxDef def, out BoxId box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_destroy(ManagerHandle manager, ulong box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_get(ManagerHandle manager, ulong box, out BoxDef def);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_set(ManagerHandle manager, ulong box, in BoxDef def);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_state(ManagerHandle manager, ulong box, out BoxState state);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_name(ManagerHandle manager, ulong box, out byte* name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_find(ManagerHandle manager, [MarshalAs(Utf8)] string name, out BoxId box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_boxes(ManagerHandle manager, BoxId* boxes, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_set_positions(ManagerHandle manager, BoxId* boxes, Vector2* positions, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_move(ManagerHandle manager, ulong box, float x, float y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_teleport(ManagerHandle manager, ulong box, float x, float y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_rearm(ManagerHandle manager, ulong box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_freeze(ManagerHandle manager, ulong box, uint ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_data(ManagerHandle manager, ulong box, [MarshalAs(Utf8)] string key, out Value value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_box_set_data(ManagerHandle manager, ulong box, [MarshalAs(Utf8)] string key, in Value value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_collide(ManagerHandle manager, IntPtr filter, IntPtr context);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_events(ManagerHandle manager, HitEvent* events, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_contact(ManagerHandle manager, ulong from, ulong to, out Contact contact);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_explain(ManagerHandle manager, ulong from, ulong to, out byte* text);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_wireframes(ManagerHandle manager, Line* lines, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_query(ManagerHandle manager, in Query query, BoxId* boxes, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_cast_first(ManagerHandle manager, in Query query, float x, float y, out CastHit hit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_cast_all(ManagerHandle manager, in Query query, float x, float y, CastHit* hits, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_default_slide_options(out SlideOptions options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_move_and_slide(ManagerHandle manager, ulong box, float x, float y, in SlideOptions options, out Movement movement);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_character_load(byte* text, int length, out uint character);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_character_free(uint character);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_character_sheet(CharacterHandle character, out byte* path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_level_spawn(ManagerHandle manager, byte* text, int length, CharacterFile* characters, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_spawn(ManagerHandle manager, CharacterHandle character, in ActorDef def, out uint actor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_destroy(ManagerHandle manager, uint actor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actors(ManagerHandle manager, uint* actors, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_state(ManagerHandle manager, uint actor, out ActorState state);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_set(ManagerHandle manager, uint actor, ActorProperty property, float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_advance(ManagerHandle manager, uint actor, float x, float y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_advance_and_slide(ManagerHandle manager, uint actor, [MarshalAs(Utf8)] string body, float x, float y, in SlideOptions options, out Movement movement);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_play(ManagerHandle manager, uint actor, [MarshalAs(Utf8)] string clip);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_move(ManagerHandle manager, uint actor, float x, float y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_teleport(ManagerHandle manager, uint actor, float x, float y);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_freeze(ManagerHandle manager, uint actor, uint ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_box(ManagerHandle manager, uint actor, [MarshalAs(Utf8)] string name, out BoxId box);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_enable_box(ManagerHandle manager, uint actor, [MarshalAs(Utf8)] string name, [MarshalAs(UnmanagedType.U1)] bool enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_data(ManagerHandle manager, uint actor, [MarshalAs(Utf8)] string key, out Value value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_set_character(ManagerHandle manager, uint actor, CharacterHandle character);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_actor_next_projectile(ManagerHandle manager, uint actor, out Projectile projectile);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_keep_apart(ManagerHandle manager);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_react(ManagerHandle manager, ulong from, ulong to, out Impact impact);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_live_connect(ManagerHandle manager, ushort port);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_live_is_connected(ManagerHandle manager, out byte isConnected);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_live_may_tick(ManagerHandle manager, out byte mayTick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode hs_live_swap_characters(ManagerHandle manager, out int count);

        [StructLayout(LayoutKind.Sequential)]
        public struct Shape
        {
            public ShapeKind Kind;
            public Vector2 Size;
            public float Radius, Length;
            public int CornerCount;
            public Vector2* Corners;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BoxDef
        {
            public Layers Src, Dst, StoppedBy;
            public ulong Tag;
            public byte* Name, Owner, Attack, Target;
            public Shape Shape;
            public Vector2 At;
            public float Angle;
            public uint Flags, Repeat, MaxTargets;
            public int Priority, Clash;
            public uint InvulnerableFor;
            public BoxKind Kind;
            public Vector2 Origin;
            public fixed uint Reserved[8];
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BoxState
        {
            public ulong Tag;
            public Vector2 At;
            public uint Actor, InvulnerableTicks;
            public byte IsAlive, IsBeaten, IsFrozen;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Value
        {
            public long Whole;
            public double Number;
            public byte* Text;
            public ValueKind Kind;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Query
        {
            public Layers Layers;
            public BoxId IgnoreBox;
            public byte* IgnoreOwner;
            public Shape Shape;
            public Vector2 At;
            public float Angle;
            public uint Flags;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct SlideOptions
        {
            public Layers Solid, OneWay;
            public Vector2 Up;
            public float MaxFloorAngle, Snap;
            public uint Flags;
            public fixed uint Reserved[3];
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct CharacterFile
        {
            public byte* Path;
            public uint Character;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LayerRename
        {
            public byte* From, To;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ActorDef
        {
            public byte* Name, Clip, Owner;
            public LayerRename* Renames;
            public int RenameCount;
            public Vector2 At;
            public uint Flags;
            public fixed uint Reserved[4];
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ActorState
        {
            public byte* Name, Clip;
            public int Frame;
            public Cell Cell;
            public Vector2 At;
            public float Angle, Scale, Speed;
            public byte FacesLeft, IsEnabled, IsFree, IsStunned, IsFrozen;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Projectile
        {
            public uint Actor, Lifetime;
            public byte Pierces;
        }
    }
}
