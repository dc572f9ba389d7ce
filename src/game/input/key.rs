/// Declares `Key`, with `Key::ALL` and each variant's documentation.
macro_rules! keys {
    ($($($key:ident)+: $doc:literal,)+) => {
        /// Anything that can be held down: a key, a mouse button, a gamepad button, or one direction
        /// of a stick. All gamepads act as one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Key {
            $($(#[doc = $doc] $key,)+)+
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Key] = &[$($(Key::$key,)+)+];
        }
    };
}

// Replays store a key as its place in this list, so new ones go at the end.
keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z: "A letter.",
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9: "A digit on the top row.",
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12: "A function key.",
    Left Right Up Down: "An arrow.",
    Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause Menu: "The key of that name.",
    Apostrophe Backquote Backslash Comma Equal Minus Period Semicolon Slash: "A punctuation mark.",
    LeftBracket RightBracket: "A square bracket.",
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt LeftSuper RightSuper: "A modifier.",
    CapsLock NumLock ScrollLock: "A lock key.",
    NumPad0 NumPad1 NumPad2 NumPad3 NumPad4 NumPad5 NumPad6 NumPad7 NumPad8 NumPad9: "A digit on the number pad.",
    NumPadDot NumPadSlash NumPadAsterisk NumPadMinus NumPadPlus NumPadEnter: "A key of the number pad.",
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward: "A mouse button.",
    PadSouth PadEast PadWest PadNorth: "A face button of a gamepad, by its place. South is A on an Xbox pad.",
    PadLeft PadRight PadUp PadDown: "A direction of a gamepad's cross.",
    PadStart PadSelect: "A middle button of a gamepad.",
    PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger: "A shoulder button of a gamepad.",
    PadLeftStick PadRightStick: "A stick, pushed in.",
    LeftStickLeft LeftStickRight LeftStickUp LeftStickDown: "A direction of a gamepad's left stick.",
    RightStickLeft RightStickRight RightStickUp RightStickDown: "A direction of a gamepad's right stick.",
}

impl Key {
    /// Whether it is a mouse button.
    pub fn is_mouse(self) -> bool {
        (Self::MouseLeft..=Self::MouseForward).contains(&self)
    }
}
