import CSDL
import LaminaRuntime

/// Shows the desktop's own cursors. SDL frees them when it quits.
struct SystemCursors {
    private var handles: [CursorShape: OpaquePointer] = [:]
    private var shown: CursorShape = .arrow

    mutating func show(_ cursor: CursorShape) {
        guard cursor != shown else { return }
        shown = cursor
        handles[cursor] = handles[cursor] ?? SDL_CreateSystemCursor(Self.systemCursor(for: cursor))
        SDL_SetCursor(handles[cursor])
    }

    /// SDL has no open or closed hand, so a layer that can be grabbed shows the arrows for moving.
    private static func systemCursor(for cursor: CursorShape) -> SDL_SystemCursor {
        switch cursor {
        case .arrow: SDL_SYSTEM_CURSOR_ARROW
        case .hand: SDL_SYSTEM_CURSOR_HAND
        case .text: SDL_SYSTEM_CURSOR_IBEAM
        case .grab, .grabbing: SDL_SYSTEM_CURSOR_SIZEALL
        case .resizeHorizontally: SDL_SYSTEM_CURSOR_SIZEWE
        case .resizeVertically: SDL_SYSTEM_CURSOR_SIZENS
        case .resizeDownRight: SDL_SYSTEM_CURSOR_SIZENWSE
        case .resizeDownLeft: SDL_SYSTEM_CURSOR_SIZENESW
        }
    }
}
