import LaminaCompositor
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// The parsed options and operands that follow a command's name.
struct Arguments {
    private(set) var operands: [String] = []
    private var values: [String: [String]] = [:]

    init(_ words: ArraySlice<String>, for command: Command) throws(UsageError) {
        var rest = words
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            guard word.hasPrefix("-"), word != "-" else {
                operands.append(word)
                continue
            }
            let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            guard
                let option = command.allOptions.first(where: {
                    "--\($0.name)" == parts[0] || $0.letter.map { "-\($0)" } == parts[0]
                })
            else {
                let nearest = Suggestion.nearest(to: parts[0], in: command.allOptions.map { "--\($0.name)" })
                throw UsageError(
                    message: "'\(command.name)' has no option '\(parts[0])'",
                    hint: nearest.map { "Did you mean '\($0)'?" })
            }
            guard option.value != nil || parts.count == 1 else {
                throw UsageError(message: "'\(parts[0])' takes no value")
            }
            guard let value = option.value == nil ? "" : parts.count == 2 ? parts[1] : rest.popFirst() else {
                throw UsageError(message: "'\(parts[0])' needs its \(option.value ?? "value")")
            }
            values[option.name, default: []].append(value)
        }
    }

    subscript(option: Option) -> String? { values[option.name]?.last }

    func all(_ option: Option) -> [String] { values[option.name] ?? [] }

    func scenePaths(enteringFolders: Bool = false) throws(UsageError) -> [String] {
        guard !operands.isEmpty else { throw UsageError(message: "no scene file was given") }
        var paths: [String] = []
        for operand in operands {
            let found = enteringFolders && Files.isFolder(operand) ? SceneFiles.scenes(inFolder: operand) : [operand]
            guard !found.isEmpty else { throw UsageError(message: "there is no scene in the folder '\(operand)'") }
            paths += found
        }
        return paths
    }

    func scenePath() throws(UsageError) -> String {
        guard try scenePaths().count == 1 else {
            throw UsageError(
                message: "expected one scene file, found \(operands.count): \(operands.joined(separator: ", "))")
        }
        return operands[0]
    }

    func number(_ option: Option, in range: ClosedRange<Double>, isInteger: Bool = false) throws(UsageError) -> Double?
    {
        guard let text = self[option] else { return nil }
        guard let value = Double(text), range.contains(value), !isInteger || value == value.rounded() else {
            let limits = "from \(range.lowerBound.formatted) to \(range.upperBound.formatted)"
            throw UsageError(
                message: "--\(option.name) takes a \(isInteger ? "whole " : "")number \(limits), not '\(text)'")
        }
        return value
    }

    func time(_ option: Option) throws(UsageError) -> Time? {
        guard let text = self[option] else { return nil }
        let (digits, factor) =
            text.hasSuffix("ms") ? (text.dropLast(2), 0.001) : (text.dropLast(text.hasSuffix("s") ? 1 : 0), 1)
        guard let value = Double(digits.trimmed), (0...1e8).contains(value * factor) else {
            throw UsageError(message: "--\(option.name) takes a time such as 0.3s or 300ms, not '\(text)'")
        }
        return Time(seconds: value * factor)
    }

    func choice(_ option: Option, among words: [String]) throws(UsageError) -> String? {
        guard let text = self[option]?.lowercased(), !words.contains(text) else { return self[option]?.lowercased() }
        throw UsageError(
            message: "--\(option.name) takes one of \(words.joined(separator: ", ")), not '\(text)'",
            hint: Suggestion.nearest(to: text, in: words).map { "Did you mean '\($0)'?" })
    }

    func requireNoOperands() throws(UsageError) {
        if let first = operands.first { throw UsageError(message: "'\(first)' is one word too many") }
    }

    func isDark() throws(UsageError) -> Bool { try choice(.appearance, among: ["light", "dark"]) == "dark" }

    func loadOptions() throws(UsageError) -> LoadOptions {
        var options = LoadOptions()
        options.scale = try number(.scale, in: 0.001...100_000)
        options.script = self[.script] == "none" ? nil : self[.script]
        if let text = self[.size] {
            let sides = text.lowercased().split { $0 == "x" || $0 == "×" }.map { Double($0) ?? 0 }
            guard sides.count == 2, sides.allSatisfy((1...1e6).contains) else {
                throw UsageError(message: "--size takes a width and a height such as 375x667, not '\(text)'")
            }
            options.size = Size(sides)
        }
        for key in SceneSettings.Key.allCases {
            options.settings[key] = try choice(Option(replacing: key), among: key.choices)
        }
        for setting in all(.set) {
            let parts = setting.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            guard parts.count == 2 else { throw UsageError(message: "--set takes NAME=VALUE, not '\(setting)'") }
            options.state.append((String(parts[0]), String(parts[1])))
        }
        return options
    }

    func compositorOptions() throws(UsageError) -> Compositor.Options {
        let threads = try number(.threads, in: 1...4096, isInteger: true).map(Int.init) ?? Workers.processorCount
        return Compositor.Options(
            threads: threads, reuses: self[.noReuse] == nil, instructionSet: try Self.instructionSet())
    }

    /// Returns the fastest instruction set, unless `LAMINA_KERNELS` selects slower kernels for comparison.
    static func instructionSet() throws(UsageError) -> InstructionSet {
        guard let name = Environment.value(of: "LAMINA_KERNELS")?.lowercased() else {
            return .fastest
        }
        guard let set = InstructionSet.available.first(where: { $0.rawValue == name }) else {
            throw UsageError(
                message: "LAMINA_KERNELS is '\(name)'",
                hint: "This processor can run: \(InstructionSet.available.map(\.rawValue).joined(separator: ", ")).")
        }
        return set
    }
}
