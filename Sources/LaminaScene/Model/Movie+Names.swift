import LaminaGraphics

extension MediaLibrary {
    /// `name` is relative to the file that it is written in.
    package func movie(named name: String, at location: Location) throws(Diagnostic) -> any Movie {
        do { return try movie(atPath: location.file.path(of: name)) } catch {
            throw Diagnostic("the animation '\(name)' \(error.reason)", at: location)
        }
    }
}

extension Movie {
    package func warnings(named name: String, at location: Location) -> [Diagnostic] {
        omissions.map { Diagnostic("the animation '\(name)' \($0)", at: location, severity: .warning) }
    }

    /// The frames that a marker's name or a number stands for.
    package func frames(named name: String, at location: Location) throws(Diagnostic) -> ClosedRange<Double> {
        if let marker = markers.first(where: { $0.name == name }) { return marker.frames }
        if let frame = Double(name), frame.isFinite { return frame...frame }
        throw Diagnostic(
            "the animation has no marker '\(name)'", at: location,
            mend: markers.isEmpty
                ? "It has none, so give a frame's number." : Suggestion.mend(for: name, among: markers.map(\.name)))
    }
}
