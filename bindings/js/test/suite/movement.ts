import { Polygon, Scene, Side, Transform } from "polyhit";
import { box, expect, type Tests, throws } from "./check.js";

function addBox(scene: Scene, x: number, y: number, width: number, height: number): bigint {
  using shape = box(0, 0, width, height);
  return scene.add(shape.at(x, y));
}

export const movement: Tests = {
  "a mover slides, stops and drops through"() {
    using scene = new Scene();
    const floor = addBox(scene, -10, -1, 20, 1);
    scene.setSolidSides(floor, Side.Upward);
    const mover = addBox(scene, 0, 1, 1, 1);
    const hits = [{ body: floor, otherBody: mover, fraction: 0.5, crossed: false }];
    expect(scene.move(mover, 4, -2), { x: 4, y: 0, sides: Side.Bottom, hits }, 1e-4);
    scene.setTransform(mover, Transform.at(0, 1));
    expect(scene.move(mover, 4, -2, { slide: false }), { x: 2, y: 0 }, 1e-4);
    expect(scene.move(mover, 0, -3, { dropThrough: true }), { y: -3, sides: 0, hits: [] }, 1e-4);
  },

  "a move through many triggers happens once, and lists them all"() {
    using scene = new Scene();
    const coins = Array.from({ length: 1500 }, (_, i) => addBox(scene, 2 + 2 * i, 0, 1, 1));
    for (const coin of coins) scene.setSolidSides(coin, Side.None);
    const { x, hits } = scene.move(addBox(scene, 0, 0, 1, 1), 4000, 0, { triggers: true });
    expect(x, 4000);
    expect(
      hits,
      coins.map((body) => ({ body, crossed: true })),
    );
  },

  "a walk lists its ground after any number of triggers"() {
    using scene = new Scene();
    using coin = box(0, 0, 1, 1);
    const count = 70_000;
    for (let i = 0; i < count; i++) {
      scene.setSolidSides(scene.add(coin.at(2 + (i % 1000), Math.floor(i / 1000))), Side.None);
    }
    const floor = addBox(scene, -9, -1, 2000, 1);
    const { x, hits } = scene.walk(addBox(scene, 0, 0, 1, 99), 1500, -1, { triggers: true });
    expect([x, hits.length, hits[count].body], [1500, count + 1, floor], 0.01);
  },

  "a nudge across enters a passage that it only just missed"() {
    using scene = new Scene();
    addBox(scene, 1, -9, 8, 9);
    addBox(scene, 1, 1, 8, 8);
    const hero = addBox(scene, 0, -0.125, 1, 1);
    scene.setGait(hero, { cornerNudge: 0.25 });
    expect(scene.walk(hero, 0.5, -0.01, { dryRun: true }), { x: 0 }, 1e-3);
    expect(scene.walk(hero, 0.5, -0.01, { nudgeAcross: true }), { x: 0.5 }, 1e-3);
  },

  "a gait is read back, and cleared"() {
    using scene = new Scene();
    const hero = addBox(scene, 0, 0, 1, 1);
    const gait = { upX: 1, upY: 2, maxSlope: 0.5, stepHeight: 3, cornerNudge: 4 };
    scene.setGait(hero, gait);
    throws("argument", () => scene.setGait(hero, { maxSlope: 2 }));
    expect(scene.gait(hero), gait);
    scene.setGait(hero, null);
    expect([scene.gait(hero), scene.footing(hero)], [null, null]);
  },

  "a walker steps onto a lift, rides it and is crushed"() {
    using scene = new Scene();
    const floor = addBox(scene, 0, -1, 4, 1);
    const lift = addBox(scene, 4, -0.75, 2, 1);
    addBox(scene, 0, 8, 9, 1);
    const hero = addBox(scene, 1, 0, 1, 1);
    scene.setGait(hero, { stepHeight: 0.3 });
    const standing = { ground: floor, normalX: 0, normalY: 1, sides: Side.Bottom, crushed: false };
    expect(scene.walk(hero, 0, -0.1), { ...standing, hits: [{ body: floor }] });
    expect(scene.walk(hero, 0, 2, { dryRun: true }), { ground: null, y: 2 });
    expect(scene.walk(hero, 3.5, -0.1), { ground: lift, x: 4.5, y: 0.25 }, 1e-4);

    const ride = { body: lift, otherBody: hero, carried: true, crushed: false };
    expect(scene.drive(lift, Transform.at(4, 3)), [ride]);
    expect(scene.footing(hero), { ground: lift, x: 4.5, y: 4 }, 1e-4);
    expect(scene.drive(lift, Transform.at(4, 6.5)), [{ crushed: true }]);
    expect(scene.footing(hero)?.crushed, true);
  },

  "a walk along the ground is shorter across"() {
    using scene = new Scene();
    using ramp = new Polygon([0, 0, 40, 0, 40, 30]);
    scene.add(ramp);
    const hero = addBox(scene, 3, 4, 1, 1);
    expect(scene.walk(hero, 0, -2), { x: 3, y: 3 }, 1e-4);
    expect(scene.walk(hero, 5, 0, { alongGround: true }), { x: 7, y: 6 }, 1e-4);
  },
};
