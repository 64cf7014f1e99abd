import Glibc
import LaminaPlayground
import LaminaServe
import LaminaSystem
import LaminaWindow

extension Option {
    fileprivate static let port: Option = Option(
        name: "port", value: "N",
        summary: "The port; 0 picks a free one. 5264 unless given, or a free one if that is taken.")
    fileprivate static let lan: Option = Option(
        name: "lan", summary: "Also serve phones on this network, at a secret address, and print its QR code.")
}

extension Command {
    static let serve: Command = Command(
        name: "serve", operands: "SCENE [OPTIONS]",
        summary: "Play a scene in a browser, or on a phone, and show each save.",
        details: "The first line printed is the URL. With #bare behind it, the page is only the scene.",
        options: [
            .port, .lan, Option(name: "script", value: "NAME|FILE", summary: "A script or a recording to play."),
            .record,
            .skipIdle, .size, .appearance, .set,
        ] + Option.settings + Option.drawing
    ) { arguments in
        let settings = try arguments.liveSettings()
        guard !Files.isFolder(settings.path) else {
            throw UsageError(message: "'serve' plays one scene, and '\(settings.path)' is a folder")
        }
        let port = try arguments.number(.port, in: 0...65535, isInteger: true).map(Int.init)
        let runner = HeadlessRunner()
        var environment = try HostEnvironment(arguments)
        environment.wake = runner.wake
        let playground = try playground(settings, arguments, in: environment)
        playground.isBare = true
        let urls = try playground.serve(
            StreamServer.Settings(port: port, isOnNetwork: arguments[.lan] != nil), adoptsSize: arguments[.size] == nil,
            adoptsAppearance: arguments[.appearance] == nil)
        // A script may close the pipe after reading the URL on the first line, which must not end the server.
        signal(SIGPIPE, SIG_IGN)
        let succeeded = runner.run(playground) {
            Console.printLine(urls[0], isEssential: true)
            if arguments[.lan] != nil, let code = QRCode(urls[0]) { Console.printLine(code.terminalText) }
            for url in urls.dropFirst() { Console.report("On another network of this computer: \(url)") }
            if arguments[.lan] == nil { Console.report("Only this computer can reach it. For a phone, add --lan.") }
        }
        if !succeeded { throw ReportedFailure() }
    }
}
