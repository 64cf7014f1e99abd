import Foundation
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct MotionTests {
    /// The reference is a Runge-Kutta integration of the oscillator's equation.
    @Test(arguments: [0.2, 0.7, 1, 1.6], [0.0, 30, -30])
    func springsSolveTheirEquation(damping: Double, velocity: Double) {
        let spring = Spring(response: 0.5, dampingFraction: damping)
        let step = 1e-4
        func slope(_ state: Point) -> Point {
            Point(state.y, -spring.frequency * (spring.frequency * state.x + 2 * damping * state.y))
        }
        var state = Point(1, velocity)
        var lastAway = 0.0
        var worst = 0.0
        for index in 1...60_000 {
            state += slope(state + slope(state) * step / 2) * step
            worst = max(worst, abs(state.x - spring.displacement(at: Double(index) * step, velocity: velocity)))
            if abs(state.x) >= 0.001 { lastAway = Double(index) * step }
        }
        #expect(worst < 1e-4)
        #expect(isNear(spring.settlingTime(velocity: velocity), lastAway, within: 0.001))
    }

    @Test func neighboursSlideWhenAChildIsHidden() throws {
        let simulation = try simulate(
            """
            state: {open: true}
            layers:
              - layout: column
                gap: 10
                layers: [{height: 50, hidden: not open}, {id: next, height: 20, motion: {duration: 1s, curve: linear}}, {id: jumps, height: 20}]
            scripts: {run: [{set: {open: false}}]}
            """)
        let shown = simulation.at(0.25)
        #expect([shown["next", "y"], shown["jumps", "y"]] == [45, 30])
    }

    @Test func aStateValueEasesWhileActionsReadItsGoal() throws {
        let simulation = try simulate(
            """
            state: {n: {value: 0, motion: {duration: 1s, curve: linear}}}
            layers: [{id: label, text: "${format(n, 0)}"}]
            scripts: {run: [{set: {n: 100}}, {wait: 0.5s}, {set: {n: n + 100}}]}
            """)
        #expect(simulation.at(0.25).text("label") == "25")
        #expect(simulation.at(0.75).text("label") == "100")
        #expect(simulation.at(2).text("label") == "200")
    }

    @Test func aLayerFollowsAnothersBoxAndACycleIsAnError() throws {
        let simulation = try simulate(
            """
            state: {picked: 0}
            layers:
              - {id: line, x: "tab[picked].left", width: "tab[picked].width", motion: {duration: 1s, curve: linear}}
              - {x: 7, layout: row, gap: 10, layers: [{id: tab, repeat: [40, 80], width: item}]}
            scripts: {run: [{set: {picked: 1}}]}
            """)
        let shown = simulation.at(0.5)
        #expect([shown["line", "x"], shown["line", "width"]] == [32, 60])
        let error = DryRun.firstError(in: try scene("layers:\n  - {id: a, x: b.x}\n  - {id: b, x: a.x + 1}"))
        #expect(error?.message.contains("cycle") == true)
        #expect(error?.location.line == 2)
    }

    @Test func aLayerTravelsAlongAPath() throws {
        let shown = try simulate(
            "layers: [{id: dot, frame: [0, 0, 20, 10], along: {path: M0 0H100V100, turn: true}, animations: [{along.progress: [0, 1], duration: 1s, curve: linear}]}]"
        ).at(0.75)
        #expect(zip(shown.bounds("dot"), [95, 40, 10, 20]).allSatisfy { isNear($0, $1) })
    }

    @Test func aPathMorphsWhenItsStateChanges() throws {
        let simulation = try simulate(
            """
            size: [60, 60]
            background: clear
            state: {side: 10}
            layers: [{path: "M0 0H${side}V${side}H0Z", fill: black, motion: {duration: 1s, curve: linear}}]
            scripts: {run: [{set: {side: 50}}]}
            """)
        simulation.wait(0.5)
        #expect(isNear(simulation.picture().ink.area, 900, within: 0.5))
    }

    @Test func itemsEnterLeaveAndSlideByTheirKeys() throws {
        let simulation = try simulate(
            """
            state: {items: [a, b, c]}
            layers:
              - layout: column
                layers:
                  - id: row
                    repeat: items
                    key: ${item}
                    height: 40
                    motion: {duration: 1s, curve: linear}
                    enter: {opacity: [0, 1], duration: 1s, curve: linear}
                    exit: {scale: [1, 0], duration: 1s, curve: linear}
                    layers: [{id: name, text: "${item}"}]
            scripts: {run: [{wait: 1s}, {insert: items, at: 0, value: z}, {wait: 2s}, {remove: items, at: 3}, {wait: 2s}, {move: items, from: 0, to: 2}]}
            """)
        #expect(simulation.at(0)["row[0]", "opacity"] == 1)
        let entering = simulation.at(1.25)
        #expect([entering["row[0]", "opacity"], entering["row[1]", "y"]] == [0.25, 10])
        let leaving = simulation.at(3.5)
        #expect([leaving["row[3]", "scale"], leaving["row[3]", "y"]] == [0.5, 120])
        #expect(!simulation.at(4).shows("row[3]"))
        let moving = simulation.at(5.5)
        #expect(moving.text("row[2].name") == "z")
        #expect(moving["row[2]", "y"] == 40)
        #expect(moving.state("items") == #"["a", "b", "z"]"#)
    }

    @Test func aHiddenLayerPlaysItsExitAndCanBeCalledBack() throws {
        let simulation = try simulate(
            """
            state: {shown: true}
            layers:
              - id: toast
                hidden: not shown
                enter: {opacity: [0, 1], duration: 1s, curve: linear}
                exit: {opacity: [1, 0], duration: 1s, curve: linear}
            scripts: {run: [{wait: 1s}, {set: {shown: false}}, {wait: 0.25s}, {set: {shown: true}}, {wait: 2s}, {set: {shown: false}}]}
            """)
        #expect(isNear(simulation.at(1.2499)["toast", "opacity"], 0.75))
        #expect(isNear(simulation.at(1.25)["toast", "opacity"], 0.75))
        #expect(simulation.at(3)["toast", "opacity"] == 1)
        #expect(simulation.at(4.2).shows("toast"))
        #expect(!simulation.at(4.25).shows("toast"))
    }

    @Test func aLayerInPerspectiveIsDrawnAndHitWhereTheFormulaSays() throws {
        let simulation = try simulate(
            """
            size: [400, 400]
            background: clear
            state: {taps: 0}
            layers:
              - {id: card, frame: [100, 100, 200, 200], fill: black, rotateY: 60, perspective: 400, on: {tap: {set: {taps: taps + 1}}}}
              - {fill: black, rotateX: 180, backface: hidden, on: {tap: {set: {taps: 100}}}}
            scripts: {run: [{tap: [140, 90]}, {tap: [238, 110]}, {tap: [250, 200]}]}
            """)
        let near = 400 / (400 - 100 * sin(Double.pi / 3))
        let far = 400 / (400 + 100 * sin(Double.pi / 3))
        #expect(
            zip(simulation.at(0).bounds("card"), [200 - 50 * near, 200 - 100 * near, 50 * (near + far), 200 * near])
                .allSatisfy { isNear($0, $1) })
        #expect(isNear(simulation.picture().ink.area, 5000 * (near + far) * (near + far), within: 60))
        #expect(simulation.at(1).state("taps") == "1")
    }

    @Test func aFrameSaysWhenTheNextIsDue() throws {
        let simulation = try simulate(
            "layers: [{animations: [{x: [0, 1], duration: 1s, delay: 5s}]}, {hidden: true, x: time}]")
        #expect(simulation.frame().validUntil == Time(seconds: 5))
        simulation.wait(5.5)
        #expect(simulation.frame().validUntil == simulation.now)
        simulation.wait(0.5)
        #expect(simulation.frame().validUntil == .never)
    }
}
