import LaminaModel

extension SceneReader {
    /// Reads the scene's settings into the load context. They come first, so that even a token can depend on them.
    func readSettings(of document: YAMLNode, options: LoadOptions) {
        for key in SceneSettings.Key.allCases {
            attempt {
                guard let node = document[key.rawValue] else { return }
                guard let word = node.text, key.choices.contains(word) else {
                    throw node.error(
                        "expected one of \(key.choices.joined(separator: ", ")), found \(node.summary)",
                        hint: Suggestion.nearest(to: node.text ?? "", in: key.choices).map { "Did you mean '\($0)'?" })
                }
                loadContext.settings[key] = word
            }
            if let word = options.settings[key] { loadContext.settings[key] = word }
        }
    }

    /// The documents that hold the built-in transitions, in order of increasing precedence. The scene's own platform
    /// replaces some of the common ones, and each other platform adds only its push.
    var builtInTransitions: [YAMLNode] {
        [BuiltInFiles.transitions]
            + BuiltInFiles.platformTransitions.map { platform, document in
                guard platform != loadContext.settings.platform, let all = document["transitions"] else {
                    return document
                }
                let push = all.keeping { $0 == platform.pushTransition }
                let entry = YAMLNode.Entry(key: "transitions", location: all.location, value: push)
                return YAMLNode(.mapping([entry]), at: document.location)
            }
    }
}
