import LaminaGraphics
import LaminaModel

/// The reason why a scene cannot be exported with the given options. The caller words it, since only the caller knows
/// what its options are called.
package enum ExportError: Error {
    case unknownScreen(String, known: [String])
    case unknownTransition(String, known: [String])
    /// The export has no end, because the scene reads the time.
    case readsTime(at: Location)
    /// The export has no end, because the scene's actions keep starting one another.
    case endlessActions(at: Location)
    case noSeamlessRange(at: Location)
    case startAfterEnd(start: Time, end: Time)
    case tooManyFrames(count: Int, at: Location)
    /// The layer to crop to shows in none of the frames.
    case cropLayerNotShown(address: String, at: Location)
    case filmstripTooLarge(limitError: String, at: Location)
    /// More changes in the scene than a vector file is made from.
    case tooManyChanges(limit: Int, at: Location)
    /// Even the smallest file is over the size limit. The flags tell which settings the search could not lower.
    case overSizeLimit(limit: Int, smallest: Int, keepsWidth: Bool, keepsRate: Bool)
}
