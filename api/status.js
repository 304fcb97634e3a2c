// The fields of an entity's status. A system fills in its own in `System::inspect`.
import { bool, field, float, int, optional, record, symbol, textView, vector } from './types.js';

export const status = record(
  'Bearing',
  "An entity's status, for animation and display. A field that does not apply to the entity is empty or 0.",
  [
    field('team', symbol, 'Its team (faction)', { traced: true }),
    field('player', bool, 'Whether it has a `player` component'),
    field('preset', symbol, "The name of its brain's preset", { traced: true }),
    field('state', symbol, 'The current state of its brain, or else of its state machine or behaviour tree', {
      traced: true,
    }),
    field('label', textView, "The display text of that state. It is valid until the world's next step or restore", {
      traced: 'value.state',
    }),
    field('alert', float, 'How alert it is, from 0 (calm) to 1 (it sees or touches an enemy)', {
      traced: 'value.preset || value.alert > 0',
    }),
    field('health', optional(float), 'Its current health in points, if it has health', { traced: true }),
    field('maxHealth', float, 'Its maximum health'),
    field('dead', bool, 'Whether it is dead'),
    field('phase', int, 'The number that `showPhase` has set, such as the phase of a boss fight', { traced: true }),
    field('pose', symbol, 'A hint for animation, such as `windUp`', { traced: true }),
    field('aiming', bool, 'Whether it is aiming', { from: 'value.aimPoint.has_value()', traced: 'value.preset' }),
    field('aimPoint', optional(vector), 'The point that it is aiming at, while it aims', {
      flag: 'aiming',
      traced: true,
    }),
    field('squad', symbol, 'The name of its squad', { traced: true }),
    field('role', symbol, 'Its role in a squad', { traced: 'value.squad' }),
    field('squadPosition', optional(vector), 'The position that its squad has assigned to it'),
    field('script', symbol, 'The id of its Lua brain', { traced: true }),
    field('asleep', bool, 'Whether it is dormant, because no player is near or the chunk under it has gone', {
      traced: true,
    }),
    field('runner', int, 'The peer that has authority over it. This is 0 in a world that is not shared', {
      traced: true,
    }),
    field('name', textView, "Its name, if it has one. It is valid until the world's next step or restore"),
    field('wariness', float, 'How much the clues that it has found still sharpen its senses, from 0 to 1', {
      traced: 'value.wariness > 0',
    }),
    field('ability', symbol, 'The ability, or the stock attack, that it is winding up', { traced: true }),
    field('windUpProgress', float, 'The progress of that wind-up, from 0 to 1', { traced: 'value.ability' }),
    field('areaShape', symbol, 'The shape of the area that it will affect: `circle`, `cone` or `line`', {
      traced: true,
    }),
    field('areaOrigin', vector, 'The centre of that circle, or the start of that cone or line'),
    field('areaYaw', float, 'The direction of that cone or line'),
    field('areaLength', float, 'The radius of that circle, or the length of that cone or line'),
    field('areaWidth', float, 'The width of that line'),
    field('areaAngle', float, 'The full angle of that cone, in degrees'),
    field('stunned', bool, 'Whether it is stunned', { traced: true }),
    field('slowed', float, 'The fraction of its speed that a slow, a stun or a wind-up takes away'),
    field(
      'knockback',
      vector,
      'The velocity at which it is being knocked back. A game applies it to a body that it moves',
    ),
    field('crouched', bool, 'Whether it crouches', { traced: true }),
  ],
  {
    cs: 'EntityStatus',
    sized: true,
    releasedOrder: [
      'name',
      'team',
      'preset',
      'state',
      'label',
      'pose',
      'alert',
      'health',
      'max_health',
      'dead',
      'phase',
      'aiming',
      'aim_point',
    ],
  },
);
