import Foundation
import Testing

/// Runs a headless X server, with or without Weston on it, that takes real input and gives screenshots.
package final class Desktop {
    package enum Kind: CaseIterable { case x11, wayland, denseWayland }

    package static let size: (width: Int, height: Int) = (800, 600)

    package let folder: Folder
    private var processes: [Process] = []
    private var players: [Process] = []
    private var display: [String: String] = [:]
    private var clientEnvironment: [String: String] = [:]

    /// `density` is the monitor's density in pixels per inch.
    package init(_ kind: Kind, layout: String = "us", density: Int = 96) throws {
        folder = try Folder()
        processes.append(
            try folder.start(
                [
                    "Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-dpi", "\(density)", "-nolisten", "tcp",
                    "-noreset",
                ],
                output: folder["display"]))
        try #require(try eventually { try folder.read("display").last == 10 })
        display = ["DISPLAY": ":" + String(decoding: try folder.read("display").dropLast(), as: UTF8.self)]
        clientEnvironment = display
        if layout != "us" { try folder.tool("setxkbmap", layout, environment: display) }
        guard kind != .x11 else { return }
        let scale = kind == .denseWayland ? 2 : 1
        let runtime = ["XDG_RUNTIME_DIR": folder.url.path]
        let weston = [
            "weston", "--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--socket=desktop",
            "--no-config",
        ]
        let output = ["--width=\(Self.size.width / scale)", "--height=\(Self.size.height / scale)", "--scale=\(scale)"]
        processes.append(try folder.start(weston + output, environment: display.merging(runtime) { $1 }))
        try #require(eventually { folder.names.contains("desktop") })
        // With both on offer, Wayland has to be the one that is taken.
        clientEnvironment = display.merging(runtime) { $1 }.merging(["WAYLAND_DISPLAY": "desktop"]) { $1 }
    }

    deinit {
        for process in processes.reversed() where process.isRunning {
            // A window is killed, so that it does not outlive a test in which it hangs.
            kill(process.processIdentifier, players.contains(process) ? SIGKILL : SIGTERM)
        }
    }

    /// Starts `lamina play`, whose messages go to the file `log`.
    @discardableResult
    package func play(_ words: String..., environment: [String: String] = [:]) throws -> Process {
        // The window must neither read nor change the preferences of whoever runs the tests.
        let player = try start(
            [laminaPath, "play"] + words, environment: ["XDG_STATE_HOME": folder["state"]].merging(environment) { $1 })
        players.append(player)
        return player
    }

    @discardableResult
    package func start(_ words: [String], environment: [String: String] = [:]) throws -> Process {
        let process = try folder.start(
            words, environment: clientEnvironment.merging(environment) { $1 }, errors: folder["log"])
        processes.append(process)
        return process
    }

    package var log: String { String(decoding: (try? folder.read("log")) ?? Data(), as: UTF8.self) }

    package func input(_ words: String) throws {
        #expect(
            try folder.run(["xdotool"] + words.split(separator: " ").map(String.init), environment: display).status == 0
        )
    }

    package func movePointer(toX x: Int, y: Int) throws { try input("mousemove \(x) \(y)") }

    /// Moves the pointer to the desktop's corner, where no control is.
    package func parkPointer() throws { try movePointer(toX: 2, y: 2) }

    /// Waits for a colour to show, and moves the pointer onto it. The pointer stays left of the middle, because Weston
    /// draws the cursor into screenshots and tests look at the middle.
    package func movePointer(toColor color: UInt32) throws {
        var indices: [Int] = []
        let isShown = try eventually {
            let pixels = try screenshot()
            indices = pixels.indices.filter { pixels[$0] == color }
            return !indices.isEmpty
        }
        try #require(isShown, "\(log)")
        let y = indices[indices.count / 2] / Self.size.width
        let row = indices.filter { $0 / Self.size.width == y }
        try movePointer(toX: row[row.count / 4] % Self.size.width, y: y)
    }

    package func click(color: UInt32) throws {
        try movePointer(toColor: color)
        try input("click 1")
    }

    /// Publishes the desktop's scale, as its settings do on X11.
    package func setResources(_ text: String) throws {
        let code = """
            import sys
            from Xlib import Xatom, display
            connection = display.Display()
            connection.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, sys.argv[1].encode())
            connection.sync()
            """
        try folder.tool("/usr/bin/python3", "-c", code, text, environment: display)
    }

    /// Ends the display under the program.
    package func unplug() { processes.dropLast().last?.terminate() }

    /// Drags a file onto the window, as a file manager does on X11.
    package func drop(_ name: String) throws {
        try folder.tool(
            "/usr/bin/python3", projectRoot.appending(path: "Tests/Support/drop.py").path, folder[name],
            environment: display)
    }

    /// Returns the part of a screenshot that lies inside a box.
    package func screenshot(x: Range<Int>, y: Range<Int>) throws -> [UInt32] {
        let all = try screenshot()
        return y.flatMap { all[$0 * Self.size.width + x.lowerBound..<$0 * Self.size.width + x.upperBound] }
    }

    /// Returns the desktop's pixels as 0xRRGGBB, row after row.
    package func screenshot() throws -> [UInt32] {
        // xwd fails if a window goes while it looks, and SDL makes its window twice.
        let line = "(xwd -root -silent -out shot || xwd -root -silent -out shot) && convert xwd:shot -depth 8 rgb:-"
        let bytes = [UInt8](try folder.tool("sh", "-c", line, environment: display).bytes)
        return stride(from: 0, to: bytes.count, by: 3).map {
            UInt32(bytes[$0]) << 16 | UInt32(bytes[$0 + 1]) << 8 | UInt32(bytes[$0 + 2])
        }
    }

    /// Returns true if the pixel comes to have this colour.
    package func shows(_ color: UInt32, atX x: Int = 400, y: Int = 200) throws -> Bool {
        try eventually { try screenshot()[y * Self.size.width + x] == color }
    }
}

extension Process {
    /// Returns true if the main thread comes to have no context switch for 1.2 seconds.
    package func fallsAsleep() throws -> Bool {
        func wakings() throws -> String {
            try String(contentsOfFile: "/proc/\(processIdentifier)/status", encoding: .utf8).split(separator: "\n")
                .suffix(2).joined()
        }
        return try eventually {
            let before = try wakings()
            usleep(1_200_000)
            return try wakings() == before
        }
    }
}
