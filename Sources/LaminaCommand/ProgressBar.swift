/// Shows the progress of an export or of a batch, but only on a terminal.
struct ProgressBar {
    private static let width: Int = 30

    private let total: Int
    private let isShown: Bool = Console.isTerminal && !Console.isQuiet && !Console.isCapturing
    private let unit: String
    private var percent: Int = -1

    init(total: Int, unit: String = "frames") {
        self.total = total
        self.unit = unit
    }

    mutating func show(done: Int) {
        guard isShown, done * 100 / total != percent else { return }
        percent = done * 100 / total
        let filled = done * Self.width / total
        Console.write(
            "\r" + String(repeating: "█", count: filled) + String(repeating: "░", count: Self.width - filled)
                + " \(percent)%  \(done) of \(total) \(unit)")
    }

    mutating func erase() {
        percent = -1
        if isShown { Console.write("\r\u{1B}[K") }
    }
}
