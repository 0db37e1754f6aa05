#nullable enable

using System;

namespace Hitscope
{
    /// <summary>Why Hitscope refused a call.</summary>
    public enum ErrorCode
    {
        NullPointer = 1,
        /// <summary>The box or the actor has been destroyed, or never was one.</summary>
        StaleId,
        /// <summary>Text is no valid level, character or name.</summary>
        BadText,
        /// <summary>A number is out of range, a name is not known, or the call makes no sense now.</summary>
        BadValue,
        /// <summary>Another thread is using the manager, or its own filter has called it.</summary>
        Busy,
        /// <summary>The pass had too many contacts and gave up. It counts as a tick.</summary>
        Overloaded,
        /// <summary>Hitscope has a bug. The manager can only be disposed of.</summary>
        Panic,
    }

    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class HitscopeException : Exception
    {
        internal HitscopeException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }
    }
}
