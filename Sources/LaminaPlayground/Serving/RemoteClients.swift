import LaminaServe
import LaminaTimeline

/// The browsers that show a playground's scene.
final class RemoteClients {
    let streamServer: StreamServer
    let qrCode: QRCode?
    /// Whether a browser may set the scene's size and its appearance. Values given on the command line are never
    /// overridden.
    let adoptsSize: Bool
    let adoptsAppearance: Bool
    /// True if the scene's motion is reduced only because a viewer wishes that.
    var hasReducedMotion: Bool = false
    /// True while the scene has a phone's size instead of its own.
    var hasResized: Bool = false

    init(_ streamServer: StreamServer, adoptsSize: Bool, adoptsAppearance: Bool) {
        self.streamServer = streamServer
        self.adoptsSize = adoptsSize
        self.adoptsAppearance = adoptsAppearance
        qrCode = streamServer.isOnNetwork ? QRCode(streamServer.urls[0]) : nil
    }
}
