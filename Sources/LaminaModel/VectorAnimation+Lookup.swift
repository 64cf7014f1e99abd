import LaminaGraphics

extension MediaLibrary {
    /// Loads a vector animation. `name` is a path relative to the file that it is written in.
    package func movie(named name: String, at location: Location) throws(Diagnostic) -> any VectorAnimation {
        do { return try vectorAnimation(atPath: location.file.path(of: name)) } catch {
            throw Diagnostic("the animation '\(name)' \(error.reason)", at: location)
        }
    }
}

extension VectorAnimation {
    /// Returns a warning for each feature of the animation that is not supported.
    package func warnings(named name: String, at location: Location) -> [Diagnostic] {
        unsupportedFeatures.map { Diagnostic("the animation '\(name)' \($0)", at: location, severity: .warning) }
    }

    /// Returns the range of frames that a marker's name or a frame number stands for.
    package func frames(named name: String, at location: Location) throws(Diagnostic) -> ClosedRange<Double> {
        if let marker = markers.first(where: { $0.name == name }) { return marker.frames }
        if let frame = Double(name), frame.isFinite { return frame...frame }
        throw Diagnostic(
            "the animation has no marker '\(name)'", at: location,
            hint: markers.isEmpty
                ? "It has none, so give a frame's number." : Suggestion.hint(for: name, among: markers.map { $0.name }))
    }
}
