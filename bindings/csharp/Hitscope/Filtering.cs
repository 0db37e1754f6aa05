#nullable enable

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Hitscope
{
    /// <summary>Says whether a contact may go on to the hit rules. It must not call the manager.</summary>
    public delegate bool ContactFilter(BoxId from, BoxId to, ulong fromTag, ulong toTag);

    /// <summary>Runs a pass through a filter. An exception must not cross the pass, so it is thrown when that is over.</summary>
    internal static class Filtering
    {
        // The field keeps the delegate alive for as long as its pointer is in use.
        private static readonly Native.Filter Callback = Ask;
        private static readonly IntPtr Pointer = Marshal.GetFunctionPointerForDelegate(Callback);

        [ThreadStatic]
        private static (ContactFilter? Filter, ExceptionDispatchInfo? Failure) current;

        public static void Collide(ManagerHandle manager, ContactFilter filter)
        {
            var outer = current;
            try
            {
                current = (filter, null);
                Native.hs_collide(manager, Pointer, IntPtr.Zero).Check();
                current.Failure?.Throw();
            }
            finally
            {
                current = outer;
            }
        }

        [MonoPInvokeCallback(typeof(Native.Filter))]
        private static byte Ask(IntPtr context, ulong from, ulong to, ulong fromTag, ulong toTag)
        {
            try
            {
                return current.Failure is not null || current.Filter!(new BoxId(from), new BoxId(to), fromTag, toTag) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                current.Failure = ExceptionDispatchInfo.Capture(exception);
                return 1;
            }
        }

        /// <summary>Compilers that work ahead of time, such as Unity's IL2CPP, know a callback by an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
