use minifb::MouseButton;

use crate::game::Key;

pub(super) const MOUSE_BUTTONS: [(MouseButton, Key); 5] = [
    (MouseButton::Left, Key::MouseLeft),
    (MouseButton::Right, Key::MouseRight),
    (MouseButton::Middle, Key::MouseMiddle),
    (MouseButton::Back, Key::MouseBack),
    (MouseButton::Forward, Key::MouseForward),
];

pub(super) fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! keys {
        ($($same:ident)+, $($theirs:ident = $ours:ident)+) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)+
                $(minifb::Key::$theirs => Some(Key::$ours),)+
                _ => None,
            }
        };
    }
    keys! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause Menu
        Apostrophe Backquote Backslash Comma Equal Minus Period Semicolon Slash LeftBracket RightBracket
        LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt LeftSuper RightSuper CapsLock NumLock
        ScrollLock NumPad0 NumPad1 NumPad2 NumPad3 NumPad4 NumPad5 NumPad6 NumPad7 NumPad8 NumPad9
        NumPadDot NumPadSlash NumPadAsterisk NumPadMinus NumPadPlus NumPadEnter,
        Key0 = Digit0 Key1 = Digit1 Key2 = Digit2 Key3 = Digit3 Key4 = Digit4
        Key5 = Digit5 Key6 = Digit6 Key7 = Digit7 Key8 = Digit8 Key9 = Digit9
    }
}
