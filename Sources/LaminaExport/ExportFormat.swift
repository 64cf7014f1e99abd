import LaminaEncoders
import LaminaGraphics
import LaminaSystem
import LaminaVector

/// The kind of file that an export writes. `png` stands for numbered frames, `json` for a Lottie, and `lottie` for an
/// archive of them.
package enum ExportFormat: String, CaseIterable, Sendable {
    case gif, apng, webp, mp4, webm, png, filmstrip, rgba, svg, json, lottie

    /// The kind of vector document that the format holds, or nil if it holds pixels.
    package var vectorFormat: VectorDocument.Format? {
        self == .svg ? .svg : self == .json || self == .lottie ? .lottie : nil
    }

    /// Returns true if the schedule's frame rate is too high for this format, so that some frames are left out.
    package func dropsFrames(of schedule: FrameSchedule) -> Bool {
        switch self {
        case .gif: schedule.framesPerSecond > 50
        case .apng, .webp: FrameDecimator(schedule).step > 1
        case .mp4, .webm, .png, .filmstrip, .rgba, .svg, .json, .lottie: false
        }
    }

    /// Returns the writer for a format that stores all frames in a single file.
    func writer(to file: OutputFile, _ settings: ExportSettings) -> any FrameWriter {
        switch self {
        case .gif: GIFWriter(to: file, settings)
        case .apng: APNGWriter(to: file, settings)
        case .webp: WebPWriter(to: file, settings)
        case .mp4: VideoWriter(.mp4, to: file, settings)
        case .webm: VideoWriter(.webm, to: file, settings)
        case .rgba, .png, .filmstrip, .svg, .json, .lottie: RawWriter(to: file, settings)
        }
    }
}
