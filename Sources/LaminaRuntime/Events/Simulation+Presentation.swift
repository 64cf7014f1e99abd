import LaminaGraphics
import LaminaModel

/// What only an export shows of a frame: the camera's view, and the stage around the scene.
package struct Presentation {
    /// The part of the scene that shows, or nil if the scene has no camera.
    package fileprivate(set) var view: Rect?
    /// The stage's render tree, and the empty layer in it that stands for the scene.
    package fileprivate(set) var stage: (root: Layer, sceneBox: Layer?)?
    package fileprivate(set) var validUntil: Time = .never
}

extension Simulation {
    /// Brings the camera, and perhaps the stage, up to date for the current time.
    package func presentation(withStage: Bool) -> Presentation {
        advance(to: now)
        var presentation = Presentation()
        let expiry = world.evaluation.expiry {
            presentation.view = Features.all.firstAnswer { $0.visibleArea(in: world) }
            guard withStage, scene.stage != nil, let stage = world.root.children.last else { return }
            stage.rendering.update()
            presentation.stage = (root: stage.layer, sceneBox: stage.children.first?.layer)
        }
        world.skipWork()
        presentation.validUntil = expiry == world.evaluation.nextInstant ? now : expiry
        return presentation
    }
}
