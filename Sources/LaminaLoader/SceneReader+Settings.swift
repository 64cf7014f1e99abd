import LaminaModel

extension SceneReader {
    /// Reads the scene's settings into the load context. They come first, so that even a token can depend on them.
    func readSettings(of document: YAMLNode, options: LoadOptions) {
        for key in SceneSettings.Key.allCases {
            attempt {
                guard let node = document[key.rawValue] else { return }
                loadContext.settings[key] = try key.read(node)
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

extension SceneSettings.Key {
    /// Returns a setting's value in the form in which it is stored.
    func read(_ node: YAMLNode) throws(Diagnostic) -> String {
        if let word = node.text.flatMap(canonical) { return word }
        throw node.error(
            "expected \(expectation), found \(node.summary)",
            hint: Suggestion.nearest(to: node.text ?? "", in: choices).map { "Did you mean '\($0)'?" })
    }
}
