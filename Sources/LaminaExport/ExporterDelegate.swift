import LaminaModel

/// Follows an exporter's work, and may refuse the files that it writes.
package protocol ExporterDelegate: AnyObject {
    /// Throws if one of the paths must not be written. The exporter asks before rendering and again after it, because
    /// an image that an expression names is known only once it has been drawn.
    func validate(outputPaths: [String]) throws
    /// A pass over the frames begins. An export with a size limit may take several.
    func passDidBegin(frameCount: Int)
    func passDidAdvance(framesDone: Int)
    /// The pass has finished or failed.
    func passDidEnd()
    func sceneDidWarn(_ warning: Diagnostic)
    /// A numbered frame of an earlier, longer export follows the last one that was written.
    func didFindStaleFrame(at path: String)
}
