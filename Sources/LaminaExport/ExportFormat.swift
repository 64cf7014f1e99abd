import LaminaEncoders
import LaminaGraphics
import LaminaSystem

/// The kind of file that an export writes. `png` stands for numbered frames.
package enum ExportFormat: String, CaseIterable, Sendable {
    case gif, apng, webp, mp4, png, filmstrip, rgba

    /// Returns true if the schedule's frame rate is too high for this format, so that some frames are left out.
    package func dropsFrames(of schedule: FrameSchedule) -> Bool {
        switch self {
        case .gif: schedule.framesPerSecond > 50
        case .apng, .webp: FrameDecimator(schedule).step > 1
        case .mp4, .png, .filmstrip, .rgba: false
        }
    }

    /// Returns the writer for a format that stores all frames in a single file.
    func writer(to file: OutputFile, _ settings: ExportSettings) -> any FrameWriter {
        switch self {
        case .gif: GIFWriter(to: file, settings)
        case .apng: APNGWriter(to: file, settings)
        case .webp: WebPWriter(to: file, settings)
        case .mp4: MP4Writer(to: file, settings)
        case .rgba, .png, .filmstrip: RawWriter(to: file, settings)
        }
    }
}
