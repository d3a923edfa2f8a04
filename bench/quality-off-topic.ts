/** Model-written questions on subjects that a forum about business or software does not cover. */
export const OFF_TOPIC = `How long should I boil an egg for a runny yolk?
Why is my sourdough starter not rising?
What is the best way to prune tomato plants?
How do I get red wine stains out of a carpet?
What are the symptoms of appendicitis?
Is it safe to take ibuprofen while pregnant?
How often should I feed a six week old kitten?
My dog keeps scratching his ears, what could be wrong?
What causes the northern lights?
How far away is the Andromeda galaxy?
Who won the battle of Hastings?
Why did the Roman empire fall?
How do I change a flat bicycle tyre?
My car makes a grinding noise when I brake
What is the offside rule in football?
How do I train for my first marathon?
Which chords are in the key of D minor?
How do I tune a violin?
What is the plot of Hamlet?
Who painted the ceiling of the Sistine Chapel?
How do I solve a quadratic equation?
What is the difference between mitosis and meiosis?
How do volcanoes form?
What is the capital of Mongolia?
What should I pack for a week of hiking in Patagonia?
When is the best time of year to see cherry blossom in Kyoto?
How do I fix a dripping kitchen tap?
What kind of paint should I use on bathroom walls?
How do I cast on stitches when knitting a scarf?
What is a good opening for black in chess?
How do I beat the final boss in Elden Ring?
When do babies start to crawl?
How can I get my toddler to sleep through the night?
What is the subjunctive in Spanish used for?
How do I keep algae out of my aquarium?
What bait works best for catching trout?
How do bees make honey?
Why do cats purr?
What temperature should I roast a chicken at?
Can I freeze cooked rice?
How do I tie a bowline knot?
What is the tallest mountain in Africa?
How do vaccines train the immune system?
What stretches help with lower back pain?
How do I identify poisonous mushrooms?
What aperture should I use to photograph the moon?
Why is the sky blue?
How many players are on a rugby team?
What do Buddhists believe about reincarnation?
How do I sharpen a chisel?
Is it going to rain tomorrow?
What is a good name for a pet rabbit?
How do I descale an espresso machine?
Which dinosaurs had feathers?
What should I wear to a winter wedding?
How do I get rid of wasps in the attic?
How deep should tulip bulbs be planted?
What is the speed of sound in water?
How do I learn to swim butterfly?
Can you recommend a horror film for tonight?`.split("\n");
