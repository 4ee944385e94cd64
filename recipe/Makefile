# Makes the compact backbone and its heads in public/weights/, and any head for the base backbone that is missing.
# From the repository's root: make -f recipe/Makefile CORPORA=… CHECKPOINT=… WORK=…
# A stopped run goes on where it was. docs/recipe.md has the rest.

$(foreach name,CORPORA CHECKPOINT WORK,$(if $($(name)),,$(error Set $(name))))
$(shell mkdir -p $(WORK))

ZHUANMING ?= node dist/node/cli.js
PYTHON ?= python3
PASSES ?= 1
# Any value adds all the unlabelled text to the distillation, which only a GPU has time for.
UNTAGGED ?=

TSX = node --import tsx
sets = $(addprefix $(WORK)/,$(addsuffix .jsonl,$(1)))
head = public/weights/$(1).safetensors
backbone = public/weights/compact.safetensors.deflate
# A file gets its name only once it is whole.
WRITE = > $@.part && mv $@.part $@
train = $(ZHUANMING) train $(call sets,$(1)) --dev $(call sets,$(2)) --cache $(WORK)/features \
	--out $(WORK)/$(@F).new $(3) && mv $(WORK)/$(@F).new $@

.SECONDARY:
.PHONY: all
all: $(foreach name,general msra resume,$(call head,$(name).compact) $(call head,$(name).base)) $(call head,lite)

# Data

$(WORK)/%.jsonl:
	$(TSX) recipe/make-set.ts $* $(CORPORA) $(WORK) $(WRITE)

$(call sets,msra-thinned rosters): $(call sets,msra)
$(call sets,cluener-general): $(call sets,cluener-tagged)
$(call sets,daily-general): $(call sets,daily-tagged)
$(call sets,pseudo): $(call sets,unlabelled-tagged)

$(call sets,cluener-tagged daily-tagged): $(WORK)/%-tagged.jsonl: $(WORK)/%.jsonl | $(call head,msra.base)
	$(ZHUANMING) tag $< --backbone base --model msra $(WRITE)
$(call sets,unlabelled-tagged): $(call sets,unlabelled) | $(call head,general.base)
	$(ZHUANMING) tag $< --backbone base --model general $(WRITE)
$(call sets,recombined-tagged): $(call sets,recombined) | $(call head,resume.base)
	$(ZHUANMING) tag $< --backbone base --model resume $(WRITE)

$(call sets,msra-style): $(call sets,msra-thinned rosters everyday pseudo)
$(call sets,msra-rosters): $(call sets,msra rosters)
$(call sets,resume): $(call sets,biographies applicants)
$(call sets,resume-all): $(call sets,biographies applicants-more recombined-tagged)
$(call sets,resume-dev): $(call sets,biographies-dev applicants-dev)
$(call sets,general-base): $(call sets,msra-thinned rosters everyday uner cluener-general)
$(call sets,general): $(call sets,msra-rosters everyday uner cluener-general pseudo)
$(call sets,general-gold): $(call sets,msra-rosters everyday uner daily-general)
$(call sets,lite): $(call sets,general daily-general)
$(call sets,general-dev): $(call sets,msra-dev everyday-dev uner-dev)
$(call sets,msra-style msra-rosters resume resume-all resume-dev general-base general general-gold general-dev lite):
	cat $^ $(WRITE)

# Heads for the base backbone

$(call head,msra.base): | $(call sets,msra msra-dev)
	$(call train,msra,msra-dev,--backbone base)

$(call head,resume.base): | $(call sets,biographies biographies-dev)
	$(call train,biographies,biographies-dev,--backbone base --augment 3072)

$(call head,general.base): | $(call sets,general-base general-dev) $(call head,msra.base)
	$(call train,general-base,general-dev,--backbone base --from msra --epochs 2 --learning-rate 0.001 --augment 768)

# The compact backbone

$(WORK)/%.tokens: $(WORK)/%.jsonl
	$(ZHUANMING) tokens $< $(WRITE)

distilled = $(WORK)/distilled/passes-$(PASSES)$(if $(UNTAGGED),-untagged).done
$(distilled): $(patsubst %,$(WORK)/%.tokens,msra-style uner cluener resume $(if $(UNTAGGED),untagged))
	$(PYTHON) distill/distill.py $^ --checkpoint $(CHECKPOINT) --out $(@D) --passes $(PASSES)
	rm -f $(@D)/*.done && touch $@

$(backbone): $(distilled)
	$(TSX) recipe/pack.ts $(CHECKPOINT) $(<D) $@

# Heads for the compact backbone

$(call head,msra.compact): $(backbone) $(call sets,msra-rosters msra-dev)
	$(call train,msra-rosters,msra-dev,--epochs 5)

$(call head,resume.compact): $(backbone) $(call sets,resume-all resume-dev)
	$(call train,resume-all,resume-dev,--epochs 5 --learning-rate 0.002 --augment 1024 --accept-predictions)

$(WORK)/general-broad.safetensors: $(call head,msra.compact) $(call sets,general general-dev)
	$(call train,general,general-dev,--from msra --epochs 2 --learning-rate 0.001)

$(WORK)/general-tuned.safetensors: $(WORK)/general-broad.safetensors $(call sets,general-gold)
	$(call train,general-gold,general-dev,--from $< --epochs 2 --learning-rate 0.001 --augment 1024)

$(call head,general.compact): $(call head,msra.compact) $(WORK)/general-tuned.safetensors
	$(TSX) recipe/blend.ts $^ 0.85 $@

# The model with no backbone

$(WORK)/variants.json:
	$(TSX) recipe/print-variants.ts $(WRITE)

$(call head,lite): $(call sets,lite general-dev) $(WORK)/variants.json
	$(call train,lite,general-dev,--arch blstm-am --variants $(WORK)/variants.json --epochs 10)
