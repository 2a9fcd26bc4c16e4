pragma solidity ^0.8.4;

// The draw hashes the whole list of entrants, which a replay must follow.
contract HatDraw {
    address public immutable host = msg.sender;
    bytes32 public immutable seal;
    address payable[] public entrants;

    constructor(bytes32 sealedSecret) {
        seal = sealedSecret;
    }

    function enter() external payable {
        require(msg.value == 1 gwei);
        entrants.push(payable(msg.sender));
    }

    function draw(uint256 secret) external {
        require(msg.sender == host && keccak256(abi.encode(secret)) == seal);
        uint256 index = uint256(keccak256(abi.encodePacked(secret, entrants))) % entrants.length;
        entrants[index].transfer(address(this).balance);
        delete entrants;
    }
}
