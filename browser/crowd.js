// Encounters of any size in which no two people have the same stat block.

/**
 * Park and Miller's generator, so that every run has the same people.
 * @param {number} seed
 */
function picker(seed) {
  /**
   * @template T
   * @param {T[]} choices
   * @returns {T}
   */
  return (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
}

const DICE = ['"d4"', '"d6"', '"d8"', '"d10"', '"d12"'];

const GAMES = {
  shadowrun: {
    ratings: ["2", "3", "4", "5", "6"],
    attributes: ["body", "quickness", "strength", "intelligence", "willpower"],
    skills: ["firearms", "armed_combat", "throwing"],
    armor: ["Armor Jacket", "Lined Coat"],
    guns: ["Light Pistol", "Heavy Pistol", "SMG", "Shotgun", "Assault Rifle"],
    spares: ["Knife", "Sword", "Concussion Grenade"],
  },
  serenity: {
    ratings: DICE,
    attributes: ["agility", "strength", "vitality", "alertness", "intelligence", "willpower"],
    skills: ["guns", "melee_weapon_combat", "athletics"],
    armor: ["Armored Duster", "Ballistic Mesh"],
    guns: ["Pistol", "Shotgun", "Rifle", "Submachine Gun"],
    spares: ["Combat Knife", "Fragmentation Grenade"],
  },
};

/**
 * An encounter file with two sides of equal number, one of them players.
 * @param {keyof typeof GAMES} game
 * @param {number} size
 */
export function crowd(game, size) {
  const { ratings, attributes, skills, armor, guns, spares } = GAMES[game];
  const pick = picker(1);
  /** @param {string} key */
  const rated = (key) => `${key} = ${pick(ratings)}`;
  const blocks = new Set();
  while (blocks.size < size) {
    const lines = [
      ...attributes.map(rated),
      `skills = { ${skills.map(rated).join(", ")} }`,
      `armor = "${pick(armor)}"`,
      `weapons = ["${pick(guns)}", "${pick(spares)}"]`,
    ];
    blocks.add(lines.join("\n"));
  }
  const people = [...blocks].map((block, index) => {
    const side = index % 2 ? 'side = "foes"' : 'side = "crew"\nplayer = true';
    return `[[combatant]]\nname = "P${index}x"\n${side}\n${block}\n`;
  });
  return `system = "${game}"\n${people.join("")}`;
}
