/// A playground command, triggered by a key or a button. The help overlay and the docs are generated from these.
package enum Shortcut: CaseIterable, Sendable {
    case play, stepBack, stepForward, toStart, toEnd, fullSpeed, halfSpeed, quarterSpeed, tenthSpeed
    case loop, loopFrom, loopTo, zoomIn, zoomOut, restart
    case inspect, fit, edit, onionSkin, trails, damage, frameTime, appearance, size, bare
    case platform, model, direction, textScale, reduceMotion
    case undo, redo, compare, filter, speedPlot, overlay
    case serve, writeScript, skipIdle, export, png, help, back

    /// The keys that trigger the command, and its description.
    package var helpEntry: (keys: [String], summary: String) {
        switch self {
        case .play: (["space"], "Pause or play")
        case .stepBack: (["left", ","], "A frame back; ten with Shift")
        case .stepForward: (["right", "."], "A frame on; ten with Shift")
        case .toStart: (["home"], "Go to the start")
        case .toEnd: (["end"], "Go to the end")
        case .fullSpeed: (["1"], "Full speed")
        case .halfSpeed: (["2"], "Half speed")
        case .quarterSpeed: (["3"], "Quarter speed")
        case .tenthSpeed: (["4"], "A tenth of the speed")
        case .loop: (["l"], "Loop the last thing done, or stop")
        case .loopFrom: (["["], "Begin the loop here")
        case .loopTo: (["]"], "End the loop here")
        case .zoomIn: (["=", "+"], "Zoom the timeline or the canvas in")
        case .zoomOut: (["-"], "Zoom it out")
        case .restart: (["r"], "Restart the scene")
        case .inspect: (["i"], "Design or Interact")
        case .fit: (["0"], "Fit the scene to the window")
        case .edit: (["e"], "Open the chosen line in your editor")
        case .onionSkin: (["o"], "Onion skin")
        case .trails: (["t"], "Motion trails")
        case .damage: (["m"], "Mark what is drawn again")
        case .frameTime: (["f"], "Frame time")
        case .appearance: (["d"], "Light or dark")
        case .size: (["s"], "The next phone size")
        case .platform: (["x"], "The next platform")
        case .model: (["6"], "The next model")
        case .direction: (["7"], "Right to left, or left to right")
        case .textScale: (["8"], "The next text size")
        case .reduceMotion: (["9"], "Reduced motion")
        case .bare: (["b"], "The scene alone")
        case .serve: (["n"], "Show it in a browser or on a phone")
        case .writeScript: (["w"], "Save what was done as a script")
        case .skipIdle: (["k"], "Leave idle time out of scripts")
        case .undo: (["z"], "Undo a change to the file")
        case .redo: (["y"], "Redo it")
        case .compare: (["c"], "Flip between before and after")
        case .filter: (["/"], "Filter the layers")
        case .speedPlot: (["v"], "Plot values or speeds")
        case .overlay: (["a"], "Reference video beside or over")
        case .export: (["g"], "Export the loop")
        case .png: (["p"], "Write this frame as a PNG")
        case .help: (["?", "h"], "List the keys")
        case .back: (["escape"], "Close, or go back to the gallery")
        }
    }

    /// True if the command auto-repeats while its key is held.
    var repeats: Bool { [.stepBack, .stepForward, .zoomIn, .zoomOut].contains(self) }

    /// The label of the first key, as printed on a keyboard.
    package var keyLabel: String {
        let key = helpEntry.keys[0]
        return ["left": "←", "right": "→", "escape": "Esc", "=": "+"][key] ?? key.prefix(1).uppercased()
            + key.dropFirst()
    }

    init?(key: String) {
        guard let shortcut = Self.allCases.first(where: { $0.helpEntry.keys.contains(key) }) else { return nil }
        self = shortcut
    }
}
