import json, os
from types import SimpleNamespace
S = SimpleNamespace(muon=20, tau=0.2, taumax=0.05, early=3, br=0.1, ns=4, mset=("first","second","terms"), nfloor=0.05, whims=0.6, whim_times=(1,1,2,3,6), lam=0.6, vlam=0.8, lesson=512, lower=96, upper=64, init=1.0, value=1.0,
  b2=0.99, eps=1.0, bias=10, tp=0.3, decay=0.0, clip=0.5, forced=0.5, batch=2048, epochs=3, pace=1e-3, pace_end=0.1, doubt=0.03, doubt_end=0.01,
  barrier=0.003, barrier_end=0.001, lead=1.0, lead_end=0.3, settle=0.1, floor=0.5)
vars(S).update(json.loads(os.environ.get("S", "{}")))
