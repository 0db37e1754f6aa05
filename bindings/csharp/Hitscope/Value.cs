#nullable enable

namespace Hitscope
{
    /// <summary>A value that a box or a frame carries for the game, such as its damage. The default is none.</summary>
    public readonly struct Value
    {
        private Value(bool? flag = null, long? whole = null, double? number = null, string? text = null)
        {
            AsBool = flag;
            AsLong = whole;
            AsDouble = number;
            AsString = text;
        }

        public bool? AsBool { get; }

        public long? AsLong { get; }

        /// <summary>Either kind of number, since a designer may type 2 for 2.0.</summary>
        public double? AsDouble { get; }

        public string? AsString { get; }

        public static implicit operator Value(bool flag) => new(flag: flag);

        public static implicit operator Value(long whole) => new(whole: whole, number: whole);

        public static implicit operator Value(double number) => new(number: number);

        public static implicit operator Value(string? text) => new(text: text);

        internal static unsafe Value From(in Native.Value value, Names names) => value.Kind switch
        {
            Native.ValueKind.Bool => new Value(flag: value.Whole != 0),
            Native.ValueKind.Int => new Value(whole: value.Whole, number: value.Number),
            Native.ValueKind.Float => new Value(number: value.Number),
            _ => new Value(text: names.Read(value.Text)),
        };

        internal unsafe Native.Value ToNative(ref Temporaries temporaries) => this switch
        {
            { AsBool: bool flag } => new Native.Value { Kind = Native.ValueKind.Bool, Whole = flag ? 1 : 0 },
            { AsLong: long whole } => new Native.Value { Kind = Native.ValueKind.Int, Whole = whole },
            { AsDouble: double number } => new Native.Value { Kind = Native.ValueKind.Float, Number = number },
            { AsString: string text } => new Native.Value { Kind = Native.ValueKind.Text, Text = temporaries.Name(text) },
            _ => default,
        };
    }
}
