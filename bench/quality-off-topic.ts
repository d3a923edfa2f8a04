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

/** The same, as long as the opening post of a topic. */
export const OFF_TOPIC_POSTS = [
  "Sourdough comes out flat. I have been baking every weekend for about two months and every loaf spreads out like a pancake as soon as I turn it out of the basket. The starter doubles in six hours, so I think it is healthy. I use strong white flour and leave the dough in the fridge overnight. What am I doing wrong? Any advice would be appreciated.",
  "Old dog will not eat. Our labrador is twelve and last week she stopped finishing her meals. She still drinks water and wants to go for walks, but she turns away from the bowl. We tried a different brand and warming the food. The vet cannot see her until Friday. Has anyone had the same problem, and should I be worried?",
  "Knee pain after running. I started training for a half marathon in the spring and now get a sharp pain on the outside of my left knee after about five miles. It goes away after a day of rest. I bought new shoes and I stretch before and after. Should I stop completely or is there an exercise that helps?",
  "Yellow leaves on my tomatoes. This is my first year with a greenhouse. The plants grew well at first, but the lower leaves have turned yellow with brown spots and some of the flowers are dropping. I water every morning and feed once a week. Is this a disease, or am I giving them too much water?",
  "Two weeks in Japan with children. We are planning a family trip next April and cannot decide how to split the time between Tokyo, Kyoto and the mountains. The kids are six and nine and get tired of temples quickly. Is the rail pass still worth it, and are there places you would skip? Thanks in advance for any ideas.",
  "Car will not start in the cold. When the temperature drops below freezing the engine turns over slowly and then just clicks. The battery is only a year old and the garage says it tests fine. If I jump it from another car it starts straight away and runs all day. Could it be the starter motor or a bad earth?",
  "Barre chords are killing my hand. I have played guitar for six months and can manage all the open chords, but every time I try an F the middle strings buzz and my thumb cramps within a minute. My teacher says it just takes time. Is there a trick to it, or do I need lighter strings?",
  "Baby wakes every hour. Our daughter used to sleep five hours at a stretch, but since she turned four months old she wakes all night and only settles if one of us holds her. We keep the room dark and have a regular bath and bedtime. We are both exhausted. How long does this phase last?",
  "Damp patch on the bedroom ceiling. After the heavy rain last week a brown stain appeared near the chimney, and it gets a little bigger each day. I went up into the loft but could not see where the water comes in. The roof is slate and about eighty years old. Can I fix this myself?",
  "First telescope for planets. I would like to see the rings of Saturn and the moons of Jupiter from my back garden. I live on the edge of a town, so there is some light pollution, and I have little room to store anything large. Would a small reflector be enough, and which eyepieces should I get with it?",
];
