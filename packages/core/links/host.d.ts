// `rollstep/host` lives in the package rollstep-host, so that core stays pure. Install that package beside this one.
export * from 'rollstep-host';
