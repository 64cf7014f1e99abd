import LaminaGraphics
import LaminaSystem

extension Command {
    static let completions: Command = Command(
        name: "completions", operands: "bash|zsh|fish",
        summary: "Print what a shell needs to complete commands and options.", options: []
    ) { arguments in
        switch arguments.operands {
        case ["bash"]: try emit(Completions.bash)
        case ["zsh"]: try emit(Completions.zsh)
        case ["fish"]: try emit(Completions.fish)
        default: throw UsageError(message: "'completions' takes one of bash, zsh, fish")
        }
    }

    /// The words that it takes in place of files.
    fileprivate var words: [String] {
        name == "help"
            ? CommandTable.commands.map(\.name) + Manual.keyNames
            : name == "completions" ? operands.split(separator: "|").map(String.init) : []
    }
}

private enum Completions {
    private static var commands: [Command] { CommandTable.commands }

    static var bash: String {
        func list(_ words: [String]) -> String { "words=" + words.joined(separator: " ").shellWord }
        let cases = commands.flatMap { command in
            command.options.filter { !$0.choices.isEmpty }.map {
                "\(command.name):--\($0.name):*) \(list($0.choices)) ;;"
            }
                + ["\(command.name):*:-*) \(list(command.allOptions.map { "--" + $0.name })) ;;"]
                + (command.words.isEmpty ? [] : ["\(command.name):*) \(list(command.words)) ;;"])
        }
        return """
            _lamina() {
                local current=${COMP_WORDS[COMP_CWORD]} words=
                case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$current in
                    \(cases.joined(separator: "\n        "))
                esac
                ((COMP_CWORD > 1)) || \(list(commands.map(\.name)))
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
            }
            complete -o default -F _lamina lamina
            """
    }

    static var zsh: String {
        let cases = commands.map { command in
            let options = command.allOptions.map { option in
                let summary = option.summary.replacing("[", by: "\\[").replacing("]", by: "\\]")
                let value =
                    option.value == nil
                    ? ""
                    : ":value:" + (option.choices.isEmpty ? "_files" : "(\(option.choices.joined(separator: " ")))")
                return "*--\(option.name)\(option.value == nil ? "" : "=")[\(summary)]\(value)".shellWord
            }
            let operand = command.words.isEmpty ? "*:file:_files" : "1:word:(\(command.words.joined(separator: " ")))"
            return
                "\(command.name)) _arguments \((options + [operand.shellWord]).joined(separator: " \\\n        ")) ;;"
        }
        return """
            #compdef lamina
            if ((CURRENT == 2)); then
                local -a commands=(
                    \(commands.map { "\($0.name):\($0.summary)".shellWord }.joined(separator: "\n        "))
                )
                _describe command commands
                return
            fi
            shift words
            ((CURRENT--))
            case $words[1] in
                \(cases.joined(separator: "\n    "))
            esac
            """
    }

    static var fish: String {
        commands.flatMap { command in
            let after = "complete -c lamina -n '__fish_seen_subcommand_from \(command.name)'"
            let options = command.allOptions.map { option in
                let value =
                    option.value == nil
                    ? "" : option.choices.isEmpty ? " -r" : " -x -a " + option.choices.joined(separator: " ").shellWord
                return
                    "\(after) -l \(option.name)\(option.letter.map { " -s \($0)" } ?? "")\(value) -d \(option.summary.shellWord)"
            }
            return ["complete -c lamina -n __fish_use_subcommand -f -a \(command.name) -d \(command.summary.shellWord)"]
                + options
                + (command.words.isEmpty ? [] : ["\(after) -f -a \(command.words.joined(separator: " ").shellWord)"])
        }.joined(separator: "\n")
    }
}
