import LaminaGraphics
import LaminaSystem

extension Command {
    static let completions: Command = Command(
        name: "completions", operands: "bash|zsh|fish",
        summary: "Print what a shell needs to complete commands and options.", options: []
    ) { arguments in
        switch arguments.operands {
        case ["bash"]: try emit(ShellCompletions.bash)
        case ["zsh"]: try emit(ShellCompletions.zsh)
        case ["fish"]: try emit(ShellCompletions.fish)
        default: throw UsageError(message: "'completions' takes one of bash, zsh, fish")
        }
    }

    /// The keywords that the command takes as operands instead of files.
    fileprivate var operandKeywords: [String] {
        name == "help"
            ? CommandTable.commands.map(\.name) + Manual.keyNames + Manual.topicNames
            : name == "completions" ? operands.split(separator: "|").map(String.init) : []
    }
}

/// Generates the completion scripts for each shell.
private enum ShellCompletions {
    private static var commands: [Command] { CommandTable.commands }

    static var bash: String {
        func list(_ words: [String]) -> String { "words=" + words.joined(separator: " ").shellQuoted }
        let cases = commands.flatMap { command in
            command.options.filter { !$0.choices.isEmpty }.map {
                "\(command.name):--\($0.name):*) \(list($0.choices)) ;;"
            }
                + ["\(command.name):*:-*) \(list(command.allOptions.map { "--" + $0.name })) ;;"]
                + (command.operandKeywords.isEmpty ? [] : ["\(command.name):*) \(list(command.operandKeywords)) ;;"])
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
                return "*--\(option.name)\(option.value == nil ? "" : "=")[\(summary)]\(value)".shellQuoted
            }
            let operand =
                command.operandKeywords.isEmpty
                ? "*:file:_files" : "1:word:(\(command.operandKeywords.joined(separator: " ")))"
            return
                "\(command.name)) _arguments \((options + [operand.shellQuoted]).joined(separator: " \\\n        ")) ;;"
        }
        return """
            #compdef lamina
            if ((CURRENT == 2)); then
                local -a commands=(
                    \(commands.map { "\($0.name):\($0.summary)".shellQuoted }.joined(separator: "\n        "))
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
            let prefix = "complete -c lamina -n '__fish_seen_subcommand_from \(command.name)'"
            let options = command.allOptions.map { option in
                let value =
                    option.value == nil
                    ? ""
                    : option.choices.isEmpty ? " -r" : " -x -a " + option.choices.joined(separator: " ").shellQuoted
                return
                    "\(prefix) -l \(option.name)\(option.letter.map { " -s \($0)" } ?? "")\(value) -d \(option.summary.shellQuoted)"
            }
            return [
                "complete -c lamina -n __fish_use_subcommand -f -a \(command.name) -d \(command.summary.shellQuoted)"
            ]
                + options
                + (command.operandKeywords.isEmpty
                    ? [] : ["\(prefix) -f -a \(command.operandKeywords.joined(separator: " ").shellQuoted)"])
        }.joined(separator: "\n")
    }
}
