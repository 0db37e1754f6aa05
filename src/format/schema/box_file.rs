//! The fields that a level's boxes and a character's share.

/// Declares the struct of a box in a file, through the macro `$declare`, with the shared fields after its own.
///
/// Its own must include `name`, `src`, `dst` and `swept`, which the two kinds of file have in different places.
macro_rules! box_file {
    (
        { $declare:ident $name:ident { $($own:tt)* } }
        $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, setter($argument:ty), $action:ident;)*
    ) => {
        $declare!($name "Box" {
            $($own)*
            #[serde(skip_serializing_if = "is_default")]
            attack: Option<String>,
            #[serde(skip_serializing_if = "is_default")]
            target: Option<String>,
            $(
                #[serde(default, skip_serializing_if = "is_default")]
                $field: <$type as FileForm>::File,
            )*
            #[serde(default, skip_serializing_if = "is_default")]
            data: StringMap<DataValue>,
        });

        impl $name {
            /// Moves the shared fields into a box that has no size. After an error the name is still there.
            fn take_shared(&mut self, layers: &[Layer]) -> Checked<BoxDef> {
                use std::mem::take;
                Ok(BoxDef {
                    src: FileForm::from_file(take(&mut self.src), "src", layers)?,
                    dst: FileForm::from_file(take(&mut self.dst), "dst", layers)?,
                    swept: self.swept,
                    attack: self.attack.take(),
                    target: self.target.take(),
                    $($field: FileForm::from_file(take(&mut self.$field), stringify!($field), layers)?,)*
                    data: data(take(&mut self.data)),
                    name: take(&mut self.name),
                    ..BoxDef::rect(0.0, 0.0)
                })
            }

            fn with_shared(self, def: &BoxDef, layers: &[Layer]) -> Self {
                let BoxDef {
                    name, src, dst, swept, attack, target, $($field,)* data,
                    // Only a level's boxes have these, and no file has the tag.
                    at: _, shape: _, angle: _, enabled: _, owner: _, tag: _,
                } = def;
                Self {
                    name: name.clone(),
                    src: src.to_file(layers),
                    dst: dst.to_file(layers),
                    swept: *swept,
                    attack: attack.clone(),
                    target: target.clone(),
                    $($field: $field.to_file(layers),)*
                    data: data.to_file(layers),
                    ..self
                }
            }
        }
    };
}

pub(super) use box_file;
