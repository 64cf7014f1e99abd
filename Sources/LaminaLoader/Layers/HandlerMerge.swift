import LaminaModel

/// Merges the `on` of an instance with that of its component, handler by handler.
enum HandlerMerge {
    /// Returns the component's keys without the handlers that the instance replaces, and then the instance's keys.
    static func merge(_ own: [ScopedEntry], over inherited: [ScopedEntry]) -> [ScopedEntry] {
        guard let overrides = own.first(where: { $0.entry.key == "on" })?.entry.value else { return inherited + own }
        let remaining = mapHandlers(of: inherited) { remainder(of: $0, under: overrides[$0.key]) }
        return remaining + mapHandlers(of: own) { isRemovalOnly($0) ? nil : $0 }
    }

    private static func mapHandlers(of entries: [ScopedEntry], _ transform: (YAMLNode.Entry) -> YAMLNode.Entry?)
        -> [ScopedEntry]
    {
        entries.map { entry, scope in
            guard entry.key == "on", let handlers = entry.value.entries else { return (entry, scope) }
            let merged = YAMLNode(.mapping(handlers.compactMap(transform)), at: entry.value.location)
            return (YAMLNode.Entry(key: entry.key, location: entry.location, value: merged), scope)
        }
    }

    /// Returns what is left of a component's handler after the instance's override, if anything. A trigger such as
    /// `key` has one handler per parameter, and those are replaced individually.
    private static func remainder(of handler: YAMLNode.Entry, under override: YAMLNode?) -> YAMLNode.Entry? {
        guard let override else { return handler }
        guard let trigger = Trigger(rawValue: handler.key), trigger.hasParameter, override.entries != nil else {
            return nil
        }
        // The two sides' `when` conditions are in different scopes, so equal text does not imply an equal condition.
        let kept = handler.value.keeping { key in
            guard let actions = override[key] else { return true }
            return trigger == .when && !actions.oneOrMany.isEmpty
        }
        return YAMLNode.Entry(key: handler.key, location: handler.location, value: kept)
    }

    /// Returns true for an empty handler that only serves to remove the component's. If it were kept, it would still
    /// claim its gesture, which is the intent only for an empty `tap` or `press`.
    private static func isRemovalOnly(_ handler: YAMLNode.Entry) -> Bool {
        guard let trigger = Trigger(rawValue: handler.key) else { return false }
        return handler.value.items?.isEmpty == true && trigger != .tap && trigger != .press
    }
}
