pragma solidity ^0.8.4;

/// A UUPS implementation, whose own storage can never be initialised.
contract Sale {
    bytes32 private constant SLOT = 0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc;
    address private immutable self = address(this);

    uint8 private version;
    address public seller;
    address public leader;
    uint256 public top;
    bool public closed;

    event Initialized(uint8 version);

    constructor() {
        version = 255;
        emit Initialized(255);
    }

    function initialize(address owner) external {
        require(version == 0 && address(this) != self);
        version = 1;
        seller = owner;
    }

    function upgradeToAndCall(address next, bytes calldata data) external {
        require(msg.sender == seller);
        assembly {
            sstore(SLOT, next)
        }
        (bool ok, ) = next.delegatecall(data);
        require(ok);
    }

    function bid() external payable {
        require(!closed && msg.sender != seller && msg.value > top);
        if (leader != address(0)) payable(leader).transfer(top);
        leader = msg.sender;
        top = msg.value;
    }

    function finish() external {
        require(msg.sender == seller && !closed && leader != address(0));
        closed = true;
        payable(seller).transfer(top);
    }

    function cancel() external {
        require(msg.sender == seller && !closed);
        require(leader == address(0)); // FIX
        closed = true;
    }
}
