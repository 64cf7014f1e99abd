import LaminaExport
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaTimeline

extension Option {
    fileprivate static let instants: Option = Option(
        name: "at", value: "TIME,...", summary: "The instant, such as 0.3s, or several. 0 unless given.")
    fileprivate static let all: Option = Option(name: "all", summary: "Also list the layers that have no id.")
    fileprivate static let timeline: Option = Option(name: "timeline", summary: "Add what moves when, and what jumps.")
    fileprivate static let trace: Option = Option(
        name: "trace", value: "LAYER.KEY,...", summary: "Add these values, or those of state, over time.")
    fileprivate static let start: Option = Option(
        name: "from", value: "TIME", summary: "Where a trace begins. 0 unless given.")
    fileprivate static let end: Option = Option(
        name: "to", value: "TIME", summary: "Where a trace or a timeline ends. As for an export unless given.")
    fileprivate static let rate: Option = Option(
        name: "fps", value: "N", summary: "A trace's values a second. 20 unless given.")
}

extension Command {
    static let inspect: Command = Command(
        name: "inspect", operands: "SCENE [OPTIONS]",
        summary: "Print the stack, the state and the layers as JSON, or how they move.",
        options: [.instants, .all, .timeline, .trace, .start, .end, .rate] + Option.scene
    ) { arguments in
        let times = try arguments.times(.instants)
        for option in [Option.start, .end, .rate] where arguments[option] != nil && arguments[.trace] == nil {
            guard option.name != Option.end.name || arguments[.timeline] == nil else { continue }
            throw UsageError(message: "--\(option.name) needs --trace", hint: "To choose an instant, use --at.")
        }
        let configuration = try SceneRun(arguments.scenePath(), arguments).configuration
        let instants = try instants(
            times.isEmpty ? [.zero] : times, of: configuration, listsAll: arguments[.all] != nil)
        var members =
            instants.count == 1 ? instants[0].members.map { ($0.key, $0.value) } : [("instants", .list(instants))]
        if arguments[.timeline] != nil {
            members.append(
                ("timeline", try TimelineReport(of: configuration, until: end(of: configuration, arguments)).json()))
        }
        if arguments[.trace] != nil { members.append(("trace", try trace(in: configuration, arguments))) }
        try emit(text(of: JSON(members)))
    }

    /// Writes a line for each layer, each bar and each traced value.
    private static func text(of json: JSON, levels: Int = 2, indent: String = "") -> String {
        guard levels > 0 else { return json.serialized(levels: 0) }
        let inner = indent + "  "
        let isTable = !json.items.isEmpty && json.items.allSatisfy { !$0.members.isEmpty }
        let lines = json.members.map { member in
            let depth = ["instants": 3, "timeline": 2][member.key].flatMap { indent.isEmpty ? $0 : nil } ?? levels - 1
            return JSON.text(member.key).serialized() + ": " + text(of: member.value, levels: depth, indent: inner)
        }
        let rows = isTable ? json.items.map { text(of: $0, levels: levels - 1, indent: inner) } : lines
        guard !rows.isEmpty else { return json.serialized(levels: 0) }
        return (isTable ? "[\n" : "{\n") + rows.map { inner + $0 }.joined(separator: ",\n") + "\n" + indent
            + (isTable ? "]" : "}")
    }

    /// Returns the report for each time, in the order in which they were given.
    private static func instants(_ times: [Time], of configuration: RunConfiguration, listsAll: Bool) throws -> [JSON] {
        let simulation = configuration.start()
        var reports: [Time: JSON] = [:]
        for time in Set(times).sorted() {
            reports[time] = try simulation.read(at: time, warn: Console.report) { simulation in
                let report = simulation.inspect()
                guard listsAll else { return report }
                return JSON(
                    report.members.map { ($0.key, $0.value) } + [("layers", SceneInspector(simulation).allLayersJSON)])
            }
        }
        return times.compactMap { reports[$0] }
    }

    private static func end(of configuration: RunConfiguration, _ arguments: Arguments) throws -> Time {
        do { return try arguments.time(.end) ?? configuration.naturalEnd() } catch let error as ExportError {
            throw error.worded(for: .gif)
        }
    }

    private static func trace(in configuration: RunConfiguration, _ arguments: Arguments) throws -> JSON {
        let names = arguments.list(.trace)
        let rate = try arguments.number(.rate, in: 0.01...10_000) ?? 20
        let (start, end) = (try arguments.time(.start) ?? .zero, try end(of: configuration, arguments))
        guard start <= end else {
            throw UsageError(message: "--from comes after the end, at \(end.seconds.formatted)s")
        }
        let count = ((end - start).seconds * rate + 1e-9).rounded(.down) + 1
        guard count * Double(names.count) <= Double(ValueTrace.maxValues) else {
            throw UsageError(
                message: "this trace would hold over \(ValueTrace.maxValues.grouped) values",
                hint: "Lower --fps or --to.")
        }
        let times = (0..<Int(count)).map { start + Time(seconds: Double($0) / rate) }
        do { return try ValueTrace(of: names).json(in: configuration, at: times) } catch let error
            as ValueTrace.UnknownName
        {
            throw UsageError(
                message: "--trace finds no '\(error.name)' in that time",
                hint: error.suggestion.map { "Did you mean '\($0)'?" }
                    ?? "Write a layer's address and a key, as in card.x.")
        }
    }
}
