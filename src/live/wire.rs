//! The forms in which values are sent. They are types of their own, so that the public ones promise nothing about them.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::collision::{ActorTransform, BoxDef, BoxKind, Layers, Repeat, Value, with_rule_fields};
use crate::geometry::{Shape, Vec2};

pub type Point = [f32; 2];

pub trait Wire {
    type Form: Serialize + DeserializeOwned + Clone + std::fmt::Debug;

    fn to_wire(&self) -> Self::Form;

    #[cfg(feature = "cli")]
    fn from_wire(form: &Self::Form) -> Self;
}

macro_rules! conversions {
    ($($type:ty as $form:ty: |$value:ident| $there:expr, |$sent:ident| $back:expr;)*) => {$(
        impl Wire for $type {
            type Form = $form;

            fn to_wire(&self) -> $form {
                let $value = self;
                $there
            }

            #[cfg(feature = "cli")]
            fn from_wire($sent: &$form) -> Self {
                $back
            }
        }
    )*};
}

macro_rules! as_they_are {
    ($($type:ty),*) => {
        conversions!($($type as $type: |value| value.to_owned(), |sent| sent.to_owned();)*);
    };
}

/// An enum of the same variants. Their order is part of the protocol.
macro_rules! enums {
    ($($type:ident as $form:ident { $($variant:ident $(($($field:ident: $of:ty),*))?),* })*) => {$(
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum $form {
            $($variant $(($(<$of as Wire>::Form),*))?),*
        }

        conversions!($type as $form:
            |value| match value { $($type::$variant $(($($field),*))? => $form::$variant $(($($field.to_wire()),*))?),* },
            |sent| match sent { $($form::$variant $(($($field),*))? => Self::$variant $(($(Wire::from_wire($field)),*))?),* };
        );
    )*};
}

as_they_are!(bool, u32, i32, i64, f32, f64, String);

conversions! {
    Layers as u64: |layers| layers.bits(), |bits| Self::from_bits(*bits);
    Vec2 as Point: |at| (*at).into(), |at| (*at).into();
    Arc<[Vec2]> as Vec<Point>: |all| all.iter().map(Wire::to_wire).collect(), |all| all.iter().map(Vec2::from_wire).collect();
    ActorTransform as [f32; 2]: |own| [own.scale, own.angle], |sent| Self { scale: sent[0], angle: sent[1] };
}

enums! {
    Shape as ShapeForm {
        Rect(width: f32, height: f32), Circle(radius: f32), Capsule(length: f32, radius: f32), Polygon(corners: Arc<[Vec2]>)
    }
    Value as ValueForm { Bool(flag: bool), Int(whole: i64), Float(fraction: f64), Text(text: String) }
    Repeat as RepeatForm { Once, Every(ticks: u32) }
    BoxKind as KindForm { Attack, Hurt, Guard, Push, Other }
}

impl<T: Wire> Wire for Option<T> {
    type Form = Option<T::Form>;

    fn to_wire(&self) -> Self::Form {
        self.as_ref().map(T::to_wire)
    }

    #[cfg(feature = "cli")]
    fn from_wire(form: &Self::Form) -> Self {
        form.as_ref().map(T::from_wire)
    }
}

macro_rules! rule_form {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, setter($argument:ty), $action:ident;)*) => {
        /// A rule field that is not at its default. A new field goes last in its table, and older games then still fit.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum RuleForm {
            $($action(<$type as Wire>::Form)),*
        }

        impl RuleForm {
            pub fn all_of(def: &BoxDef) -> Vec<Self> {
                let mut rules = Vec::new();
                $(if def.$field != $default {
                    rules.push(Self::$action(def.$field.to_wire()));
                })*
                rules
            }

            #[cfg(feature = "cli")]
            pub fn set_in(&self, def: &mut BoxDef) {
                match self {
                    $(Self::$action(form) => def.$field = Wire::from_wire(form),)*
                }
            }
        }
    };
}

with_rule_fields!(rule_form);
