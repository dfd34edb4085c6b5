<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en" source="examples">
<text id="d1">
<sentence id="s1">
<wf>She</wf>
<instance id="s1.t1" lemma="love" pos="VERB">loves</instance>
<wf>the</wf>
<instance id="s1.t2" lemma="smell" pos="NOUN">smell</instance>
<wf>of</wf>
<instance id="s1.t3" lemma="basil" pos="NOUN">basil</instance>
<instance id="s1.t4" lemma="leaf" pos="NOUN">leaves</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d2">
<sentence id="s2">
<instance id="s2.t1" lemma="motorcycle" pos="NOUN">Motorcycle</instance>
<wf>:</wf>
<wf>a</wf>
<instance id="s2.t2" lemma="motor_vehicle" pos="NOUN">motor vehicle</instance>
<wf>with</wf>
<wf>two</wf>
<instance id="s2.t3" lemma="wheel" pos="NOUN">wheels</instance>
<wf>and</wf>
<wf>a</wf>
<instance id="s2.t4" lemma="strong" pos="ADJ">strong</instance>
<instance id="s2.t5" lemma="frame" pos="NOUN">frame</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d3">
<sentence id="s3">
<wf>The</wf>
<instance id="s3.t1" lemma="elephant" pos="NOUN">elephant</instance>
<wf>drank</wf>
<wf>through</wf>
<wf>its</wf>
<instance id="s3.t2" lemma="trunk" pos="NOUN">trunk</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d4">
<sentence id="s4">
<instance id="s4.t1" lemma="beetle" pos="NOUN">Beetles</instance>
<wf>live</wf>
<wf>under</wf>
<wf>the</wf>
<instance id="s4.t2" lemma="bark" pos="NOUN">bark</instance>
<wf>of</wf>
<wf>the</wf>
<wf>old</wf>
<instance id="s4.t3" lemma="tree" pos="NOUN">tree</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d5">
<sentence id="s5">
<wf>Like</wf>
<wf>other</wf>
<instance id="s5.t1" lemma="wading_bird" pos="NOUN">wading birds</instance>
<wf>,</wf>
<wf>the</wf>
<instance id="s5.t2" lemma="crane" pos="NOUN">crane</instance>
<wf>nests</wf>
<wf>in</wf>
<wf>the</wf>
<instance id="s5.t3" lemma="marsh" pos="NOUN">marsh</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d6">
<sentence id="s6">
<instance id="s6.t1" lemma="rod" pos="NOUN">Rods</instance>
<wf>and</wf>
<instance id="s6.t2" lemma="cone" pos="NOUN">cones</instance>
<wf>line</wf>
<wf>the</wf>
<instance id="s6.t3" lemma="retina" pos="NOUN">retina</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d7">
<sentence id="s7">
<wf>No</wf>
<instance id="s7.t1" lemma="ballplayer" pos="NOUN">ballplayer</instance>
<wf>earned</wf>
<wf>more</wf>
<wf>than</wf>
<wf>the</wf>
<instance id="s7.t2" lemma="pitcher" pos="NOUN">pitcher</instance>
<wf>.</wf>
</sentence>
</text>
<text id="d8">
<sentence id="s8">
<wf>Nobody</wf>
<wf>mentioned</wf>
<wf>the</wf>
<instance id="s8.t1" lemma="seal" pos="NOUN">seal</instance>
<wf>.</wf>
</sentence>
</text>
</corpus>
