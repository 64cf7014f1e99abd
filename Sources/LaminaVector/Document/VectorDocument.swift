import LaminaGraphics

/// An animation in terms that a vector format has. The writers only spell it out.
package struct VectorDocument {
    package enum Format: Sendable { case lottie, svg }

    /// A named stretch of time, measured from the start in the scene's time.
    package struct Marker {
        package let name: String
        package let range: ClosedRange<Time>

        package init(name: String, range: ClosedRange<Time>) {
            self.name = name
            self.range = range
        }
    }

    /// What a document needs from the rest of the program.
    package protocol Host {
        /// Returns the name that a layer has in the file, or nil if it has none.
        func name(of layer: LayerID) -> String?
        /// Returns true if a warning can name the layer.
        func isDeclared(_ layer: LayerID) -> Bool
        func draw(_ scene: RenderScene) -> Bitmap
        /// Returns the bitmap as a `data:` URL.
        func dataURL(of bitmap: Bitmap) throws(FileFailure) -> String
    }

    package var title: String = ""
    /// The seconds of the scene's time that pass in each second of the file's.
    package var speed: Double = 1
    /// The number of times that the animation plays, or 0 for an endless loop.
    package var loopCount: Int = 0
    /// The rate in which a Lottie counts time. Keyframes may lie between its frames.
    package var framesPerSecond: Double = 60
    package var markers: [Marker] = []
    /// What the file lacks of the scene, and what some players drop. Each is worded to follow "the layer has".
    package let losses: CompatibilityTracker<LayerID>

    let format: Format
    let host: any Host
    let size: Size
    let grid: SampleGrid
    let nodes: [VectorNode]

    /// Creates the document. `density` is the number of pixels that a bitmap gets for each unit of the picture.
    package init(_ recording: VectorRecording, as format: Format, density: Double, host: any Host) {
        let context = BuildContext(recording, format: format, density: density, host: host)
        let built = context.rootNodes()
        self.format = format
        self.host = host
        size = recording.size
        grid = recording.grid
        nodes = format == .lottie ? LottieAdapter(context).adapt(built) : built
        losses = context.losses
    }

    /// Returns the file's text.
    package func text() throws(FileFailure) -> String {
        var urls: [ObjectIdentifier: String] = [:]
        var visited: Set<ObjectIdentifier> = []
        var unvisited = nodes
        while let node = unvisited.popLast() {
            guard visited.insert(ObjectIdentifier(node)).inserted else { continue }
            unvisited += node.children + (node.operation.operand.map { [$0] } ?? [])
            guard let bitmap = node.operation.bitmap, urls[ObjectIdentifier(bitmap)] == nil else { continue }
            urls[ObjectIdentifier(bitmap)] = try host.dataURL(of: bitmap)
        }
        switch format {
        case .lottie: return LottieWriter(self, bitmapURLs: urls).text()
        case .svg: return SVGWriter(self, bitmapURLs: urls).text()
        }
    }
}
