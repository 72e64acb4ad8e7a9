// Rapier's soft bodies on the blob pile, in WebAssembly. runner.hpp gives the arguments and the output.
import rapier from "@dimforge/rapier2d-compat";

const count = Number(process.argv[3]);
const columns = Math.floor(count / 20);
const width = 1.2 * columns + 0.4;

await rapier.init();
const world = new rapier.World({ x: 0, y: -9.81 });
const slab = (x, y, halfWidth, halfHeight) =>
    world.createCollider(rapier.ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y).setFriction(0.5));
slab(width / 2, -1, width / 2 + 2, 1);
slab(-1, 50, 1, 52);
slab(width + 1, 50, 1, 52);

const blobs = [];
for (let i = 0; i < count; ++i) {
    const row = Math.floor(i / columns);
    const centre = { x: 0.7 + 1.2 * (i % columns) + 0.2 * (row % 2), y: 0.7 + 1.2 * row };
    const blob = rapier.SoftBodyDesc.disk(centre, 0.5, 12).setMass(0.75).setCanSleep(false);
    blob.setSurfaceCollider(rapier.ColliderDesc.ball(1).setFriction(0.5));
    blob.setParticleRadius(0.01); // its default skin inflates a pile
    blobs.push(world.createSoftBody(blob));
}

const times = [];
for (let frame = 0; frame < 600; ++frame) {
    const start = process.cpuUsage();
    world.step();
    times.push(process.cpuUsage(start).user / 1000);
}
times.sort((a, b) => a - b);
console.log(times.reduce((a, b) => a + b) / times.length, times[594], process.resourceUsage().maxRSS / 1024, -1);
for (const blob of blobs) {
    const line = [];
    for (let k = 0; k < blob.numParticles(); ++k) {
        const [at, velocity] = [blob.particlePosition(k), blob.particleVelocity(k)];
        line.push(at.x, at.y, velocity.x, velocity.y);
    }
    console.log(line.join(" "));
}
